"""`python -m training.ear.exam` records the speech of the chant's self-test afresh."""

import json

import numpy as np

from audio.backends.self_test import FOLDER
from audio.backends.self_test.chant import SLOT_SECONDS
from audio.samples import SAMPLE_RATE, as_wav
from engine.tacocat import edition_for
from simulator.common.seeds import random_stream
from simulator.sound import noises
from simulator.sound.pronunciations import MADE_UP
from simulator.sound.traced_room import WORD_LEVEL, SoundSetting, TracedRoom
from simulator.sound.voices import TUNING_VOICES

LANGUAGES = ("en", "pt", "de")
ROUNDS = 4
_CROWD_DB, _TALKERS, _LEAD_SECONDS = -12, 6, 0.2


def record(language: str) -> list[str | None]:
    """Record the chant's words in no order, among other words. A crowd comes in half way."""
    edition, rng = edition_for(language), random_stream(0, f"exam {language}")
    assert edition
    strangers = list(MADE_UP["en"])
    said = list(map(str, rng.permutation([*edition.chant * ROUNDS, *strangers])))
    room = TracedRoom(0, TUNING_VOICES, SoundSetting(), players=len(TUNING_VOICES))
    track = np.zeros(round(len(said) * SLOT_SECONDS * SAMPLE_RATE))
    for slot, word in enumerate(said):
        sound, _ = room.speak(
            slot % len(TUNING_VOICES), word, take=int(word in strangers or slot % 2)
        )
        noises.mix_in(track, sound, round((slot * SLOT_SECONDS + _LEAD_SECONDS) * SAMPLE_RATE))
    murmurs = [room.speak(-1, word, take=1)[0][::-1] for word in strangers]
    crowd = noises.crowd(rng, murmurs, _TALKERS, len(track) // 2)
    noises.mix_in(
        track, crowd / noises.rms(crowd) * WORD_LEVEL * noises.gain(_CROWD_DB), len(track) // 2
    )
    (FOLDER / f"{language}.wav").write_bytes(as_wav(room.with_background(track)))
    return [None if word in strangers else word for word in said]


if __name__ == "__main__":
    slots = {language: record(language) for language in LANGUAGES}
    (FOLDER / "words.json").write_text(json.dumps(slots, ensure_ascii=False) + "\n", "utf-8")
