"""Simulated players say these lines about a few Taboo cards."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Topic:
    """The `clues` are fair, and the `slip` holds a word of the card. `guesses` are wrong ones."""

    target: str
    forbidden: tuple[str, ...]
    clues: tuple[str, ...]
    slip: str
    guesses: tuple[str, ...]


def _topics(text: str) -> tuple[Topic, ...]:
    blocks = (block.strip().splitlines() for block in text.strip().split("\n\n"))
    return tuple(
        Topic(card.split()[0], tuple(card.split()[1:]), tuple(clues), slip, tuple(guesses.split()))
        for card, *clues, slip, guesses in blocks
    )


_ENGLISH = """
snowman winter build carrot cold scarf
Okay, children make this in the garden.
It has three round pieces and a hat.
You only see it in winter, I think.
castle statue

library book read quiet borrow shelf
This is a place in the middle of town.
Students go there to do their homework.
You have to be quiet in there!
school museum

dentist teeth drill doctor mouth chair
So you visit this person twice a year.
Nobody likes going, because it hurts.
They look at your teeth.
nurse barber

volcano lava mountain erupt fire island
There is a famous one in Italy.
It is very tall and rather dangerous.
It's a mountain with smoke on top.
tower earthquake

umbrella rain wet open handle weather
You carry it when the sky is grey.
People always leave theirs on the bus.
Take it when it's raining outside.
jacket wallet

guitar music string play rock band
It is made of wood, with a hole in it.
My brother takes lessons every week.
It has six strings.
violin piano

penguin bird ice swim fish black
This animal lives far in the south.
It walks in a really funny way.
It can swim but it cannot fly.
seal monkey

breakfast morning cereal meal toast coffee
You have this before you go to work.
In a hotel it is usually included.
The first thing in the morning.
shower dinner
"""

_PORTUGUESE = """
praia areia mar sol onda verão
A gente vai para lá nas férias.
Todo mundo leva toalha e cadeira.
Fica cheio de areia no pé.
piscina fazenda

dentista dente boca médico dor sorriso
Você visita essa pessoa todo ano.
As crianças têm muito medo dele.
Ele olha dentro da sua boca.
professor polícia

chuveiro banho água quente sabonete lavar
Toda casa tem um desses na parede.
Tem gente que canta debaixo dele.
É de onde sai a água quente.
janela torneira

cachorro latir animal osso amigo coleira
Ele mora no quintal e corre muito.
Fica feliz quando você chega.
É um animal de quatro patas.
coelho cavalo
"""

TOPICS: Mapping[str, tuple[Topic, ...]] = {"en": _topics(_ENGLISH), "pt": _topics(_PORTUGUESE)}
# Someone else says one of these before the speaker has begun.
OPENERS: Mapping[str, tuple[str, ...]] = {
    "en": ("Go!", "Okay, are you ready? Off you go."),
    "pt": ("Vai!", "Pode começar, o tempo já está correndo."),
}
