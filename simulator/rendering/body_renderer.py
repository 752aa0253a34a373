"""OpenGL draws bodies and flat things, and hides what lies behind them."""

import moderngl
import numpy as np

from simulator.common.arrays import Floats, Pixels
from simulator.optics.camera import PinholeCamera
from simulator.optics.surroundings import Surroundings
from simulator.people.body import BONE_COUNT, TRUNK
from simulator.people.body_outfit import BodyOutfit
from simulator.people.makehuman import BONES
from simulator.rendering.arm_renderer import open_context, to_clip
from simulator.rendering.layers import Box

FARTHEST_M = 8.0
# Each of these moments of an exposure is drawn on one pixel in every square of four.
MOMENTS = 4
EVERY_PIXEL = -1
MOST_FLAT_VERTICES = 6000

VERTEX_SHADER = f"""
#version 330
uniform mat4 to_clip, bones[{BONE_COUNT}];
uniform vec3 towards_light, tint;
in vec3 position, normal, colour, bone, weight;
in float cloth;
out vec3 lit;
out vec4 at_rest;
out float height;
void main() {{
    mat4 posed = weight.x * bones[int(bone.x)] + weight.y * bones[int(bone.y)]
        + weight.z * bones[int(bone.z)];
    vec3 n = normalize(mat3(posed) * normal);
    float light = 0.5 + 0.12 * n.z + 0.5 * max((dot(n, towards_light) + 0.3) / 1.3, 0.0);
    lit = colour * tint * light;
    at_rest = vec4(position, cloth);
    height = (posed * vec4(position, 1.0)).z;
    gl_Position = to_clip * posed * vec4(position, 1.0);
}}
"""
FRAGMENT_SHADER = """
#version 330
uniform vec4 pattern;
uniform int moment;
uniform float opacity = 1.0, marked_below = -10.0;
in float height;
in vec3 lit;
in vec4 at_rest;
out vec4 pixel;
void main() {
    ivec2 at = ivec2(gl_FragCoord.xy) & 1;
    if (moment >= 0 && at.x + 2 * at.y != moment) discard;
    vec3 waves = abs(fract(at_rest.xyz * pattern.yzw + 0.25) - 0.5);
    vec3 folds = abs(fract(at_rest.xyz * 13.0 + at_rest.zxy * 9.0 + waves) - 0.5);
    float woven = pattern.x * step(0.75, waves.x + waves.y + waves.z) + 0.9 * folds.y * folds.z;
    pixel = vec4(lit * (1.0 - at_rest.w * woven), opacity * (height < marked_below ? 0.5 : 1.0));
}
"""
_LAYOUT = ("3f 3f 3f 3f 3f 1f", "position", "normal", "colour", "bone", "weight", "cloth")


class BodyRenderer:
    """A caller clears it, draws and takes its `picture`, and closes it before the next opens."""

    def __init__(self, camera: PinholeCamera, room: Surroundings, towards_light: Floats) -> None:
        self._size = (camera.width, camera.height)
        self.context = open_context()
        self.context.front_face = "cw"  # `to_clip` turns the picture over, and so each triangle.
        self._target = self.context.simple_framebuffer(self._size)
        self._target.use()
        self._program = self.context.program(VERTEX_SHADER, FRAGMENT_SHADER)
        lens = to_clip(camera, Box(0, 0, *self._size), FARTHEST_M)
        self._program["to_clip"] = tuple(lens.T.ravel())
        self._program["towards_light"], self._program["tint"] = (
            tuple(towards_light),
            tuple(room.tint),
        )
        self._flat_buffer = self.context.buffer(reserve=MOST_FLAT_VERTICES * 16 * 4, dynamic=True)
        self._flat = self.context.vertex_array(self._program, [(self._flat_buffer, *_LAYOUT)])

    def meshes_of(self, outfit: BodyOutfit) -> list[moderngl.VertexArray]:
        """Returns the meshes of the trunk, the right arm and the left."""
        columns = (outfit.vertices, outfit.normals, outfit.colours, outfit.bones, outfit.weights)
        vertices = np.column_stack([*columns, outfit.cloth]).astype(np.float32)
        buffer = self.context.buffer(vertices.tobytes())
        limbs = ((outfit.bones[:, 0] - len(TRUNK)) // len(BONES) + 1)[outfit.triangles].max(axis=1)
        return [
            self.context.vertex_array(
                self._program,
                [(buffer, *_LAYOUT)],
                self.context.buffer(outfit.triangles[limbs == limb].astype(np.int32).tobytes()),
            )
            for limb in range(3)
        ]

    def clear(self) -> None:
        self._target.clear()

    def draw(
        self, mesh: moderngl.VertexArray, bones: Floats, pattern: Floats, moment: int = EVERY_PIXEL
    ) -> None:
        self._set(bones, pattern, moment)
        self.context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        mesh.render()

    def draw_flat(self, triangles: Floats, colours: Floats) -> None:
        """Each triangle has one colour, and is lit as if it lay on the table."""
        vertices = np.zeros((len(triangles), 3, 16), np.float32)
        vertices[..., :3], vertices[..., 6:9] = triangles, colours[:, None]
        vertices[..., [5, 12]] = 1
        self._flat_buffer.write(vertices.tobytes())
        self._set(np.tile(np.eye(4), (BONE_COUNT, 1, 1)), np.zeros(4), EVERY_PIXEL)
        self.context.enable_only(moderngl.DEPTH_TEST)
        self._flat.render(vertices=3 * len(triangles))

    def hide_behind(self, triangles: Floats) -> None:
        """These stay clear in the picture, and whatever is drawn behind them later is hidden."""
        self._program["opacity"] = 0.0
        self.draw_flat(triangles, np.zeros((len(triangles), 3)))
        self._program["opacity"] = 1.0

    def mark_below(self, height_m: float) -> None:
        """From now on, whatever is lower than this gets half of the alpha."""
        self._program["marked_below"] = height_m

    def picture(self) -> Pixels:
        """Returns the picture as BGRA, clear where nothing was drawn."""
        drawn = self._target.read(components=4)
        return np.frombuffer(drawn, np.uint8).reshape(*self._size[::-1], 4)

    def close(self) -> None:
        self.context.release()

    def _set(self, bones: Floats, pattern: Floats, moment: int) -> None:
        uniform = self._program["bones"]
        assert isinstance(uniform, moderngl.Uniform)
        uniform.write(bones.transpose(0, 2, 1).astype(np.float32).tobytes())
        self._program["pattern"], self._program["moment"] = tuple(pattern), moment
