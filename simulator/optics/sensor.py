"""A webcam adds softness, uneven light, shaking and noise to the scene, and loses frames."""

import cv2
import numpy as np

from simulator.common.arrays import Floats, Pixels
from simulator.common.seeds import random_stream
from simulator.optics.camera import PinholeCamera
from simulator.optics.surroundings import Surroundings, mottle

GAIN_CELLS = (16, 48)
UNIT_GAIN = 200
NOISE_SLACK_PX = 128
NOISE_GRAIN_PX = 0.6
CHROMA_NOISE_SHARE = 0.5
# Automatic exposure hunts a little all the time.
EXPOSURE_DRIFT = 0.02
EXPOSURE_DRIFT_HZ = (0.05, 0.2)
FRAME_JITTER_S = 0.001
SHAKE_HZ, SHAKE_FADES_S = 7.0, 0.15
SHAKE_ENDS_S = 4 * SHAKE_FADES_S
# A passing shadow crosses the picture once in this long, and is about this share of it wide.
SHADOW_PASSES_S, SHADOW_WIDTH = (1.2, 3.0), 0.25
JPEG_QUALITY = (55, 92)


def through_jpeg(photo: Pixels, rng: np.random.Generator) -> Pixels:
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.uniform(*JPEG_QUALITY))]
    return np.asarray(cv2.imdecode(cv2.imencode(".jpg", photo, quality)[1], cv2.IMREAD_COLOR))


class Sensor:
    def __init__(self, seed: int, camera: PinholeCamera, room: Surroundings) -> None:
        self._camera, self._room = camera, room
        self._rng = rng = random_stream(seed, "sensor")
        x, y = np.meshgrid(*(np.linspace(-1, 1, cells) for cells in GAIN_CELLS))
        vignette = rng.uniform(0.02, 0.12) * (x * x + y * y)
        self._gain = 1 - vignette + 0.035 * mottle(rng, (3, 2), GAIN_CELLS)
        self._row_delays = camera.delay_at(
            (np.dstack([x, y]) + 1) / 2 * (camera.width, camera.height)
        )
        passer = random_stream(seed, "passing shadow")
        bearing, self._shadow_s = passer.uniform(0, 2 * np.pi), passer.uniform(*SHADOW_PASSES_S)
        self._shadow_phases = (x * np.cos(bearing) + y * np.sin(bearing)) / 3 + passer.random()
        self._drift_hz = rng.uniform(*EXPOSURE_DRIFT_HZ)
        # One sheet of noise, read from a new place for every frame.
        sheet = (camera.height * 3 // 2 + NOISE_SLACK_PX, camera.width + NOISE_SLACK_PX)
        white = rng.standard_normal(sheet, np.float32)
        noise = np.asarray(cv2.GaussianBlur(white, (3, 3), NOISE_GRAIN_PX), np.float32)
        noise *= camera.noise_levels / noise.std()
        noise[camera.height + NOISE_SLACK_PX // 2 :] *= CHROMA_NOISE_SHARE
        self._noise_up = np.clip(noise.round(), 0, 255).astype(np.uint8)
        self._noise_down = np.clip(-noise.round(), 0, 255).astype(np.uint8)

    def frame_times(self, duration: float) -> list[float]:
        """Returns when frames are taken, in the whole milliseconds that Matroska stores."""
        times = np.arange(0, duration, 1 / self._camera.fps)
        times[1:] += self._rng.uniform(-FRAME_JITTER_S, FRAME_JITTER_S, len(times) - 1)
        kept = self._rng.random(len(times)) >= self._camera.dropped_share
        kept[0] = True
        return [round(t, 3) for t in times[kept].tolist()]

    def develop(self, scene: Pixels, t: float) -> Pixels:
        """Returns the BGRA `scene` as a planar YUV 4:2:0 frame."""
        camera, room = self._camera, self._room
        scene = self._shaken(self._bumped(scene, t), t)
        if camera.mirrors:
            scene = cv2.flip(scene, 1)
        frame = cv2.cvtColor(scene, cv2.COLOR_BGRA2YUV_I420)
        luma = frame[: camera.height]
        # A long exposure averages the mains ripple away.
        ripple = room.flicker * np.sinc(room.flicker_hz * camera.exposure_s)
        bands = ripple * np.sin(2 * np.pi * room.flicker_hz * (t + self._row_delays))
        drift = EXPOSURE_DRIFT * np.sin(2 * np.pi * self._drift_hz * t)
        from_shadow = (self._shadow_phases + t / self._shadow_s) % 1 - 0.5
        shade = 1 - room.passing_shadow * np.exp(-((2 * from_shadow / SHADOW_WIDTH) ** 4))
        gain = cv2.convertScaleAbs(self._gain * shade * (1 + bands + drift), alpha=UNIT_GAIN)
        soft = cv2.GaussianBlur(luma, (5, 5), camera.softness_px)
        cv2.multiply(soft, cv2.resize(gain, luma.shape[::-1]), dst=luma, scale=1 / UNIT_GAIN)
        top, left = self._rng.integers(NOISE_SLACK_PX, size=2)
        patch = np.s_[top : top + len(frame), left : left + camera.width]
        cv2.add(frame, self._noise_up[patch], dst=frame)
        return cv2.subtract(frame, self._noise_down[patch], dst=frame)

    def _bumped(self, scene: Pixels, t: float) -> Pixels:
        camera = self._camera
        if camera.bumped_at is None or t < camera.bumped_at:
            return scene
        since = t - camera.bumped_at
        swing = 1 - np.exp(-since / SHAKE_FADES_S) * np.cos(2 * np.pi * SHAKE_HZ * since)
        return _shifted(scene, np.multiply(camera.bump, swing * camera.height))

    def _shaken(self, scene: Pixels, t: float) -> Pixels:
        """The swings of recent slaps add up, and blur the picture while the shutter is open."""
        camera = self._camera
        recent = np.array([shake for shake in camera.shakes if 0 < t - shake[0] < SHAKE_ENDS_S])
        if not len(recent):
            return scene
        since = np.maximum(t + camera.exposure_s * np.array([[-0.25], [0.25]]) - recent[:, 0], 0)
        swings = np.exp(-since / SHAKE_FADES_S) * np.sin(2 * np.pi * SHAKE_HZ * since)
        early, late = (_shifted(scene, step) for step in swings @ recent[:, 1:] * camera.height)
        return cv2.addWeighted(early, 0.5, late, 0.5, 0)


def _shifted(scene: Pixels, step_px: Floats) -> Pixels:
    shift = np.column_stack([np.eye(2), step_px])
    return cv2.warpAffine(scene, shift, scene.shape[1::-1], borderMode=cv2.BORDER_REFLECT)
