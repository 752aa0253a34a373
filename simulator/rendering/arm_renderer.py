"""OpenGL draws one posed arm into a picture no larger than the arm."""

import os
import sys

import moderngl
import numpy as np

from simulator.common.arrays import Floats, Pixels
from simulator.optics.camera import NEAREST_M, PinholeCamera
from simulator.optics.surroundings import Surroundings
from simulator.people.arm import RiggedArm
from simulator.people.arm_outfit import DressedArm
from simulator.rendering.layers import Box

FARTHEST_M = 3.0

# Light is worked out for each vertex, which a software renderer does far faster than each pixel.
VERTEX_SHADER = """
#version 330
uniform mat4 to_clip;
uniform vec3 eye, towards_light, tint, palm_colour;
uniform float directness;
in vec3 position, normal;
in vec4 surface;
out vec2 paint_at;
out vec3 gain, lift;
void main() {
    float bare = surface.z, palm = surface.w;
    vec3 n = normalize(normal), view = normalize(eye - position);
    float direct = max((dot(n, towards_light) + 0.25) / 1.25, 0.0);
    float sky = 0.62 + 0.38 * n.z;
    float light = mix(sky, direct, directness);
    // Light that has passed through skin reddens its shaded side.
    vec3 shade = pow(vec3(max(light, 0.05)), mix(vec3(0.75), vec3(0.85, 0.78, 0.62), bare));
    float gloss = 0.09 * bare * pow(max(dot(n, normalize(view + towards_light)), 0.0), 18.0);
    gain = tint * shade * (1.0 - palm);
    lift = tint * (shade * palm * palm_colour + gloss);
    paint_at = surface.xy;
    gl_Position = to_clip * vec4(position, 1.0);
}
"""
FRAGMENT_SHADER = """
#version 330
uniform sampler2D paint;
in vec2 paint_at;
in vec3 gain, lift;
out vec4 colour;
void main() { colour = vec4(texture(paint, paint_at).rgb * gain + lift, 1.0); }
"""


def open_context() -> moderngl.Context:
    # Mesa's threads cost more than they save on pictures this small.
    os.environ.setdefault("LP_NUM_THREADS", "0")
    backend = {"backend": "egl"} if sys.platform == "linux" else {}
    return moderngl.create_context(standalone=True, **backend)  # type: ignore[arg-type]


class RenderContext:
    """This OpenGL context has no screen, and is lit like the room. It draws only in `bounds`."""

    def __init__(self, camera: PinholeCamera, room: Surroundings, bounds: Box) -> None:
        self.camera, self.bounds = camera, bounds
        self.context = open_context()
        self.context.enable(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self.target = self.context.simple_framebuffer(bounds.size)
        self.target.use()
        self.program = self.context.program(VERTEX_SHADER, FRAGMENT_SHADER)
        self.program["eye"] = tuple(camera.position)
        self.program["towards_light"] = tuple(room.towards_light)
        self.program["tint"] = tuple(room.tint)
        self.program["directness"] = 0.3 + room.shadow_depth

    def close(self) -> None:
        self.context.release()


class ArmRenderer:
    def __init__(self, render_context: RenderContext, arm: RiggedArm, dressed: DressedArm) -> None:
        self._render_context, self._arm, self._dressed = render_context, arm, dressed
        context, weights = render_context.context, arm.mesh.weights
        count = len(weights)
        # Skinning is then one matrix product, for positions and normals together.
        at_rest = np.zeros((count, 2, 1, 4))
        at_rest[:, 0, 0] = np.column_stack([dressed.vertices, np.ones(count)])
        at_rest[:, 1, 0, :3] = dressed.normals
        weighted = at_rest * weights[:, None, :, None]
        self._weighted = weighted.reshape(2 * count, -1).astype(np.float32)
        self._posed = context.buffer(reserve=count * 6 * 4, dynamic=True)
        surface = np.column_stack([dressed.paint_at, dressed.bare, dressed.palm])
        self._mesh = context.vertex_array(
            render_context.program,
            [
                (self._posed, "3f 3f", "position", "normal"),
                (context.buffer(surface.astype(np.float32).tobytes()), "4f", "surface"),
            ],
            context.buffer(arm.mesh.triangles[:, :: -arm.side].astype(np.int32).tobytes()),
        )
        opaque = np.dstack([dressed.paint, np.full_like(dressed.paint[..., 0], 255)])
        self._paint = context.texture(opaque.shape[1::-1], 4, opaque.tobytes())
        self._paint.filter = (moderngl.NEAREST, moderngl.NEAREST)

    def draw(self, pose: Floats, region: Box, shrink: int) -> tuple[Box, Pixels] | None:
        """Draw the part of the arm in `region`, as premultiplied BGRA at 1/`shrink` size."""
        render_context = self._render_context
        transforms = self._arm.bone_transforms(pose).transpose(0, 2, 1).reshape(-1, 3)
        posed = self._weighted @ transforms.astype(np.float32)
        outline = render_context.camera.project(posed[::6])
        near = (outline > region.corners[0] - 40) & (outline < region.corners[-1] + 40)
        outline = outline[near[:, 0] & near[:, 1]]
        box = Box.around(outline, margin=20).within(region) if len(outline) else None
        if box is None:
            return None
        width, height = (max(side // shrink, 1) for side in box.size)
        self._posed.write(posed.tobytes())
        render_context.program["to_clip"] = tuple(
            to_clip(render_context.camera, box, FARTHEST_M).T.ravel()
        )
        render_context.program["palm_colour"] = tuple(self._dressed.palm_colour / 255)
        viewport = render_context.target.viewport = (0, 0, width, height)
        render_context.target.clear(viewport=viewport)
        self._paint.use()
        self._mesh.render()
        drawn = render_context.target.read(viewport, components=4)
        return box, np.frombuffer(drawn, np.uint8).reshape(height, width, 4)


def to_clip(camera: PinholeCamera, box: Box, farthest_m: float) -> Floats:
    """Returns the matrix that fills the viewport with `box`, top row first as it is read back."""
    column, row, depth = camera.matrix
    width, height = box.size
    span = farthest_m - NEAREST_M
    z = (farthest_m + NEAREST_M) / span * depth - (0, 0, 0, 2 * farthest_m * NEAREST_M / span)
    x = 2 * (column - box.left * depth) / width - depth
    y = 2 * (row - box.top * depth) / height - depth
    return np.array([x, y, z, depth])
