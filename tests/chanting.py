"""Makes short sounds of people at a quiet table, in voices that no network learnt from."""

import numpy as np

from audio.samples import SAMPLE_RATE
from simulator.sound.noises import mix_in
from simulator.sound.pronunciations import MADE_UP
from simulator.sound.traced_room import SoundSetting, TracedRoom
from simulator.sound.voices import TUNING_VOICES

OWN_CHANT = tuple(MADE_UP["es"])[:3]


def spoken(words, seats=(0, 1), take=0, pace=0.9):
    room = TracedRoom(1, TUNING_VOICES, SoundSetting(), players=3)
    track = np.zeros(round((len(words) + 1.5) * pace * SAMPLE_RATE))
    for turn, word in enumerate(words):
        sound, _ = room.speak(seats[turn % len(seats)], word, take)
        mix_in(track, sound, round((turn + 0.7) * pace * SAMPLE_RATE))
    return room.with_background(track)
