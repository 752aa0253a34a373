"""A setup says who plays Taboo, with which cards and under which house rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.errors import SetupError
from engine.house_rules import CALL, SUGGEST, check_seconds, check_switch, with_defaults
from engine.names import check_letters, check_names
from engine.taboo.cards import WORD_RULES, Card

GESTURE, SOUND = "gesture", "sound"
# People wave their hands and say "hmm" without giving anything away.
DEFAULT_CALLS = dict.fromkeys(WORD_RULES, CALL) | {GESTURE: SUGGEST, SOUND: SUGGEST}
FEWEST_IN_A_TEAM = 2  # One speaks and one guesses.
LARGEST_TEAM = 100


@dataclass(frozen=True)
class TabooRules:
    """In each of the `rounds` everyone speaks. Without a `reshuffle`, used cards stay out.

    Nobody has read a card in its first `reading_seconds`, and a buzzer is still meant for it
    `buzzer_seconds` after its end.
    """

    turn_seconds: float = 60.0
    rounds: int = 1
    reshuffle: bool = True
    calls: Mapping[str, str] = field(default_factory=dict, hash=False)
    reading_seconds: float = 0.5
    buzzer_seconds: float = 1.5

    def __post_init__(self) -> None:
        check_seconds("turn_seconds", self.turn_seconds)
        check_seconds("reading_seconds", self.reading_seconds, may_be_zero=True)
        check_seconds("buzzer_seconds", self.buzzer_seconds, may_be_zero=True)
        check_switch("reshuffle", self.reshuffle)
        if type(self.rounds) is not int or self.rounds < 1:
            raise SetupError(f"rounds is {self.rounds!r}. Give a whole number, 1 or more.")
        object.__setattr__(self, "calls", with_defaults(self.calls, DEFAULT_CALLS, "clue rule"))


@dataclass(frozen=True)
class Setup:
    """The first player of the first team starts. With `printed` cards, no `deck` is needed."""

    teams: Mapping[str, tuple[str, ...]] = field(hash=False)
    deck: tuple[Card, ...] = ()
    shuffle: bool = True
    seed: int = 0
    printed: bool = False
    house: TabooRules = field(default_factory=TabooRules)

    def __post_init__(self) -> None:
        if len(self.teams) != 2 or not all(team.strip() for team in self.teams):
            raise SetupError(
                f"Taboo takes two teams with names, not {list(self.teams)}. "
                'Write teams = { Red = ["Ana", "Ben"], Blue = ["Cleo", "Dan"] }.'
            )
        for team, players in self.teams.items():
            check_letters(team)
            if len(players) > LARGEST_TEAM:
                raise SetupError(f'Team "{team}" has over {LARGEST_TEAM} players. Take some out.')
            if len(players) < FEWEST_IN_A_TEAM:
                raise SetupError(f'Team "{team}" needs one to speak and one to guess. Add players.')
        check_names(self.players)
        check_switch("shuffle", self.shuffle)
        check_switch("printed", self.printed)
        if type(self.seed) is not int:
            raise SetupError(f"seed is {self.seed!r}. Give a whole number.")
        if not self.deck and not self.printed:
            raise SetupError("The deck has no card. Add some.")

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(player for team in self.teams.values() for player in team)

    @property
    def regular_turns(self) -> int:
        """Both teams get the same number of turns, so in the smaller one someone speaks again."""
        return 2 * self.house.rounds * max(map(len, self.teams.values()))

    def opponents_of(self, team: str) -> str:
        return next(other for other in self.teams if other != team)
