"""Four people sit round a table, and one or two microphones hear them.

The first echoes come from the walls' mirror images. The later ones are too many to trace, and are
noise that dies away at the level that the room's size gives.
"""

from dataclasses import dataclass

import numpy as np
import pyroomacoustics
from scipy import signal

from simulator.common.arrays import Floats
from simulator.common.seeds import random_stream
from simulator.sound.noises import gain, rms
from simulator.sound.traced_room import RATE, WORD_LEVEL, room_hum

# The laptop is handed to the speaker, and an opponent may lean in to read it. Or it stays in the
# middle, alone or with a phone in the speaker's hand.
HOLDER, SHOULDER, EQUAL, PHONE = LAYOUTS = ("holder", "shoulder", "equal", "phone")
SEATS = 4
BABBLE_DB = -10.0  # This is against the speakers' words at the laptop.
_ECHO_S, _LOUD_ECHO_S = (0.25, 0.55), (0.55, 0.8)
_SEAT_M, _HOLDER_M, _SHOULDER_M, _PHONE_M = (0.85, 0.95), (0.35, 0.65), (0.5, 0.75), (0.18, 0.32)
_HEAD_HEIGHT_M, _LAPTOP_HEIGHT_M = (1.05, 1.25), 0.95
_SHOULDER_RAD, _PHONE_BELOW_RAD = 0.8, (0.3, 1.0)
_LEAN_M, _HAND_M, _TURN_RAD = 0.08, 0.015, 0.55
_PHONE_GAIN_DB, _PHONE_OFFSET_S = (-20.0, 2.0), (0.02, 0.08)
_USUAL_M = 0.5  # A calm voice has WORD_LEVEL at this distance.
_SOUND_M_PER_S = 343.0
_TRACED_S, _MOST_REFLECTIONS = 0.05, 6
# A mouth is a weak cardioid for low sound and a strong one for high sound, which also dies sooner.
_CROSSOVER = signal.butter(2, 1500, fs=RATE, output="sos")
_BEAMING, _ECHO_SHARES = (0.15, 0.4), (1.0, 0.75)


@dataclass(frozen=True)
class Microphone:
    """Its clock runs `offset_s` late, and `colour` is its response as second-order sections."""

    is_with_speaker: bool
    gain_db: float
    offset_s: float
    colour: Floats


class TabooRoom:
    """Partners sit opposite each other. The first of the `microphones` is the laptop's."""

    def __init__(self, seed: int, layout: str, babble: Floats | None = None) -> None:
        """A room with `babble` is a loud place, and has a longer echo too."""
        if layout not in LAYOUTS:
            raise ValueError(f'"{layout}" is no layout. Choose from {", ".join(LAYOUTS)}.')
        self._rng = rng = random_stream(seed, "taboo room")
        self._layout, self._babble = layout, babble
        self._size = rng.uniform((4.5, 4.5, 2.4), (8, 7, 3.2))
        self.echo_s = rng.uniform(*(_ECHO_S if babble is None else _LOUD_ECHO_S))
        self._middle = np.array([*rng.uniform(2, self._size[:2] - 2), 0])
        self._bearings = rng.uniform(0, 2 * np.pi) + np.pi / 2 * np.arange(SEATS)
        self._bearings += rng.uniform(-0.25, 0.25, SEATS)
        self._seats = [self._head(self._middle, each, _SEAT_M) for each in self._bearings]
        flat = np.array([[1.0, 0, 0, 1, 0, 0]])
        self.microphones = [Microphone(layout in (HOLDER, SHOULDER), 0.0, 0.0, flat)]
        self.microphones += [_phone(rng)] if layout == PHONE else []
        self.begin_turn(0)

    def begin_turn(self, speaker: int) -> None:
        """The microphone that goes with the speaker is handed to this seat."""
        rng, bearing = self._rng, self._bearings[speaker]
        self._speaker, self._heads = speaker, list(self._seats)
        self._laptop = self._middle.copy()
        if self.microphones[0].is_with_speaker:
            self._laptop = self._seats[speaker] - rng.uniform(*_HOLDER_M) * _towards(bearing)
        self._laptop[2] = _LAPTOP_HEIGHT_M
        if self._layout == SHOULDER:
            reader = self._head(self._laptop, bearing + _SHOULDER_RAD, _SHOULDER_M)
            self._heads[(speaker + 1) % SEATS] = reader
        below = rng.uniform(*_PHONE_BELOW_RAD)
        way = np.cos(below) * _towards(bearing + rng.normal(0, 0.3)) + (0, 0, np.sin(below))
        self._mouth_to_phone = -rng.uniform(*_PHONE_M) * way

    def hear(self, seat: int, sound: Floats) -> list[Floats]:
        """Returns what reaches each microphone, while the talker turns their head and leans."""
        rng, is_speaker = self._rng, seat == self._speaker
        # The first row of each is as the line begins, and the second as it ends.
        mouths = self._heads[seat] + rng.uniform(-_LEAN_M, _LEAN_M, (2, 3))
        holder = mouths if is_speaker else self._heads[self._speaker]
        phone = holder + self._mouth_to_phone + rng.uniform(-_HAND_M, _HAND_M, (2, 3))
        ahead = (self._middle if is_speaker else self._heads[self._speaker]) - self._heads[seat]
        turned = np.arctan2(ahead[1], ahead[0]) + rng.normal(0, _TURN_RAD, 2)
        faces = np.array([_towards(each) for each in turned])
        low = signal.sosfiltfilt(_CROSSOVER, sound)
        bands = np.array([low, sound - low]) * WORD_LEVEL * _USUAL_M
        images = self._images(mouths.mean(axis=0))
        heard = []
        for places in (np.array([self._laptop] * 2), phone)[: len(self.microphones)]:
            echoes = signal.oaconvolve(bands, self._echoes(*images, places.mean(axis=0)), axes=1)
            arriving, direct = echoes.sum(axis=0), _direct(bands, places - mouths, faces)
            arriving[: len(direct)] += direct
            heard.append(arriving)
        return heard

    def record(self, arriving: Floats, speaker_level: float) -> list[Floats]:
        """Returns each microphone's track, from a row of the talk that reaches it."""
        rng, tracks, count = self._rng, [], arriving.shape[1]
        babble_from = rng.random()
        for number, (microphone, talk) in enumerate(zip(self.microphones, arriving, strict=True)):
            track = talk + room_hum(count, rng)
            if (babble := self._babble) is not None:
                # Diffuse sound is as loud at one microphone as at the other, but is not the same.
                start = round((babble_from + number / len(arriving)) * len(babble))
                level = speaker_level * gain(BABBLE_DB) / rms(babble)
                track += level * np.resize(np.roll(babble, start), count)
            track = signal.sosfilt(microphone.colour, track) * gain(microphone.gain_db)
            track = np.roll(track, round(microphone.offset_s * RATE))
            tracks.append(np.asarray(track / max(np.abs(track).max(), 1), np.float32))
        return tracks

    def _head(self, centre: Floats, bearing: float, span_m: tuple[float, float]) -> Floats:
        x, y, _ = centre + self._rng.uniform(*span_m) * _towards(bearing)
        return np.array([x, y, self._rng.uniform(*_HEAD_HEIGHT_M)])

    def _images(self, mouth: Floats) -> tuple[Floats, Floats]:
        """Returns where the mouth's mirror images are, and how much of its sound each has kept."""
        absorption, _ = pyroomacoustics.inverse_sabine(self.echo_s, self._size)
        walls = pyroomacoustics.Material(absorption)
        room = pyroomacoustics.ShoeBox(
            self._size, RATE, materials=walls, max_order=_MOST_REFLECTIONS
        )
        room.add_source(mouth).add_microphone(self._laptop).image_source_model()
        source = room.sources[0]
        return source.images.T[source.orders > 0], source.damping[0][source.orders > 0]

    def _echoes(self, images: Floats, kept: Floats, place: Floats) -> Floats:
        """Returns the response of each band, without the direct sound."""
        rng, t = self._rng, np.arange(round(self.echo_s * RATE)) / RATE
        metres = np.linalg.norm(images - place, axis=1)
        # Furniture scatters the echoes, or all would add up in the lowest notes.
        strengths = kept / metres * rng.choice([-1, 1], len(kept))
        arrivals = (metres / _SOUND_M_PER_S * RATE).round().astype(int)
        traced = np.bincount(arrivals, strengths, len(t))[: len(t)]
        late = rng.normal(0, np.sqrt(4 * np.pi * _SOUND_M_PER_S / self._size.prod() / RATE), len(t))
        responses = []
        for beaming, share in zip(_BEAMING, _ECHO_SHARES, strict=True):
            dying = late * gain(-60) ** (t / (self.echo_s * share))
            all_round = np.hypot(1 - beaming, beaming / np.sqrt(3))  # A cardioid's mean strength.
            responses.append(all_round * np.where(t < _TRACED_S, traced, dying))
        return np.array(responses)


def _direct(bands: Floats, ways: Floats, faces: Floats) -> Floats:
    metres = np.linalg.norm(ways, axis=1)
    away = 1 - (ways * faces).sum(axis=1) / metres
    first, last = (1 - np.outer(away, _BEAMING)) / metres[:, None]
    sound = (bands * np.linspace(first, last, bands.shape[1], axis=1)).sum(axis=0)
    return np.pad(sound, (round(metres.mean() / _SOUND_M_PER_S * RATE), 0))


def _phone(rng: np.random.Generator) -> Microphone:
    """A phone has less bass than the laptop, and a peak or a dip in its treble."""
    no_bass = signal.butter(2, rng.uniform(100, 300), "highpass", fs=RATE, output="sos")
    peak, poles = signal.iirpeak(rng.uniform(2000, 5000), 1, fs=RATE)
    treble = np.r_[poles + (gain(rng.uniform(-6, 6)) - 1) * peak, poles]
    offset_s = rng.choice([-1, 1]) * rng.uniform(*_PHONE_OFFSET_S)
    return Microphone(True, rng.uniform(*_PHONE_GAIN_DB), offset_s, np.vstack([no_bass, treble]))


def _towards(bearing: float) -> Floats:
    return np.array([np.cos(bearing), np.sin(bearing), 0])
