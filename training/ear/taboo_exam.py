"""`python -m training.ear.taboo_exam` records the speech of Taboo's self-test afresh."""

import json
from pathlib import Path

import av
import numpy as np

from audio.backends.self_test import FOLDER
from audio.samples import SAMPLE_RATE
from simulator.common.arrays import Floats
from simulator.common.seeds import random_stream
from simulator.sound import noises
from simulator.sound.sentences import speak
from simulator.sound.traced_room import WORD_LEVEL, room_hum
from training.sound.acoustics import in_room

VOICES = {
    "en": ("af_kore", "am_eric", "af_sky", "am_puck"),
    "pt": ("pf_dora", "pm_alex", "pm_santa"),
}
# Each line has a clue or a guess, and its card. The card's words that are not in the line sound
# like words that are. Those in the line are common words, so that no engine lacks them.
LINES = {
    "en": """
        The farmer puts his horse in there at night. | house farmer horse night boots hair
        Guitar! | guitar
        It has a long tail, and climbs trees in the jungle. | cheese tail jungle long crime lung
        Mouse! | mouth
        You pour coffee from it into a cup for breakfast. | pool coffee cup breakfast cap frog
        A soldier wears this on his head in a battle. | bottle soldier head shoulder bear
        Candle! | candle
        Children build it on the beach with a bucket. | pocket children beach bucket bill
        It lies on the floor, like a carpet by the door. | car floor door light flower
        Is it a spider? | spider
        Letter! | ladder
        You need a ticket to ride it from the station. | knee ticket ride station nation
        Pillow! | pillow
        My mother bakes it with sugar for a birthday. | bike mother sugar birthday earth
        Coat! | goat
        It falls from the sky in winter, and it is cold. | gold sky winter ball
        Monkey! | monkey
        The king sits on it, wearing a heavy crown. | clown king heavy ring heaven
        A sailor drops it in the water to stop the ship. | sheep sailor water shop rope
        Glass! | grass
        The doctor gives you this medicine for a fever. | river doctor medicine fever gift
        A bridge! | bridge
    """,
    "pt": """
        O cavalo dorme lá de noite, na fazenda. | cabelo noite fazenda dor renda
        Violão! | violão
        Tem um rabo comprido e vive na floresta. | rato rabo comprido floresta festa
        Faca! | vaca
        Você toma com leite e açúcar de manhã. | dente leite açúcar manhã tomate
        O soldado usa isso na cabeça durante a guerra. | terra soldado cabeça guerra blusa
        Janela! | janela
        A criança faz na praia com areia e um balde. | saia criança praia areia baile
        Fica no chão da sala, perto da porta. | mala chão porta preto cão
        É uma aranha? | aranha
        Pato! | prato
        Precisa de bilhete para entrar na estação. | piscina bilhete entrar estação nação
        Travesseiro! | travesseiro
        Minha mãe faz no forno para o aniversário. | linha mãe forno aniversário fogo
        Bolo! | bolso
        Cai do céu no inverno, quando faz frio. | rio céu inverno pai inferno
        Macaco! | macaco
        O rei senta nele com a coroa de ouro. | touro rei coroa neve lei
        O marinheiro joga na água para parar o navio. | dinheiro água navio pavio
        Gato! | galo
        O médico dá esse remédio para a febre. | prédio médico febre lebre
        Uma ponte! | ponte
    """,
}
_LEAD_SECONDS, _TAIL_SECONDS = 0.2, 0.6
_ECHO_SECONDS, _DIRECT_DB = (0.25, 0.5), (3, 10)
_CROWD_DB, _TALKERS = -14, 6
_BITS_PER_SECOND = 36_000

_Line = tuple[float, float, list[str], list[str]]


def record(language: str) -> list[_Line]:
    """Returns each line's start, end, card and spoken entries. A crowd comes in half way."""
    rng, voices = random_stream(0, f"taboo exam {language}"), VOICES[language]
    lines: list[_Line] = []
    track, murmurs = np.zeros(0), []
    for number, line in enumerate(LINES[language].strip().splitlines()):
        text, card = (part.strip() for part in line.split("|"))
        dry = speak(voices[number % len(voices)], text, language)
        murmurs.append(dry[::-1])
        margins = round(_LEAD_SECONDS * SAMPLE_RATE), round(_TAIL_SECONDS * SAMPLE_RATE)
        level = np.pad(dry * WORD_LEVEL / noises.rms(dry), margins)
        start = len(track) / SAMPLE_RATE
        echoing = in_room(level, rng.uniform(*_ECHO_SECONDS), rng.uniform(*_DIRECT_DB), rng)
        track = np.concatenate([track, echoing])
        words = {word.strip(",.!?") for word in text.lower().split()}
        said = [entry for entry in card.split() if entry in words]
        lines.append((start, len(track) / SAMPLE_RATE, card.split(), said))
    crowd = noises.crowd(rng, murmurs, _TALKERS, len(track) // 2)
    crowd *= WORD_LEVEL * noises.gain(_CROWD_DB) / noises.rms(crowd)
    noises.mix_in(track, crowd, len(track) // 2)
    _write_opus(FOLDER / f"sentences-{language}.opus", track + room_hum(len(track), rng))
    return lines


def _write_opus(path: Path, sound: Floats) -> None:
    samples = np.asarray(sound.clip(-1, 1)[None], np.float32)
    frame = av.AudioFrame.from_ndarray(samples, "flt", "mono")
    frame.sample_rate, frame.pts = SAMPLE_RATE, 0
    with av.open(path, "w", options={"fflags": "+bitexact"}) as file:
        stream = file.add_stream("libopus", SAMPLE_RATE, layout="mono", bit_rate=_BITS_PER_SECOND)
        file.mux([*stream.encode(frame), *stream.encode(None)])


if __name__ == "__main__":
    cards = {language: record(language) for language in LINES}
    (FOLDER / "sentences.json").write_text(json.dumps(cards, ensure_ascii=False) + "\n", "utf-8")
