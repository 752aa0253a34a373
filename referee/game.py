"""The `Game` interface is all that the pipeline, live play and the replay know of a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from engine.codec import EventCodec
from engine.events import Confirm, Pause, Redo, Resume, Ruled, Undo
from engine.ledger import Call, Ledger
from engine.lines import Line, Standing, unwrapped
from engine.names import printable
from referee.errors import Warn
from referee.perception.perceiver import Inputs, Perceiver
from referee.perception.sequencer import Sequencer
from referee.recording.excerpt import Excerpt
from referee.recording.footage import Footage
from referee.tables.table import Table
from referee.wording import clock, timed

Words = Mapping[type, Callable[[Any], str | None]]

COMMON_WORDS: Words = {
    Confirm: lambda _: "The table confirms",
    Pause: lambda _: "Paused",
    Resume: lambda _: "Play goes on",
    Undo: lambda _: "The table takes back the last ruling",
    Redo: lambda _: "The table puts back what it took back",
}


class GameState(Protocol):
    @property
    def t(self) -> float: ...

    @property
    def winner(self) -> str | None: ...


class Disputes(Protocol):
    """These functions know a game's verdicts. A verdict's `t` is set when it is obeyed."""

    def saying(self, call: Call, name: str | None, wins: bool) -> Any:
        """Returns the verdict that the call stands for `name`. Raises EventError for a stranger."""

    def upholding(self, call: Call) -> Any:
        """Returns the verdict that the call was right, or None if it named nobody."""

    def upholds(self, verdict: Any, call: Call) -> bool: ...

    def retried(self, verdict: Any, calls: Sequence[Call]) -> tuple[Sequence[Call], bool]:
        """Returns the fresh calls that are on the verdict's matter, and whether they agree."""


T = TypeVar("T", bound=Table[Any])
S = TypeVar("S", bound=GameState)


class Game(ABC, Generic[T, S]):
    """A subclass is one game, and an instance is that game at one table."""

    name: ClassVar[str]  # Table files and commands call it this.
    title: ClassVar[str]
    codec: ClassVar[EventCodec]
    words: ClassVar[Words]  # People are told nothing of a type that is not here.
    observed: ClassVar[str]  # Its detectors find this, as in "No flip or slap was found."
    disputes: ClassVar[Disputes]
    corrections: ClassVar[tuple[str, ...]]  # The report counts these commands.
    # Rules that wait take each event in the order of time. Others keep the table's own clock, and
    # take each observation when it comes.
    waits_for_detectors: ClassVar[bool] = True
    is_judged_by_ear: ClassVar[bool] = False
    takes_several_microphones: ClassVar[bool] = False
    opening: ClassVar[Sequence[Any]] = ()  # These commands start it where the table gives none.
    # A game that is offered on the page has a function that loads its `referee.web.server.Page`.
    page: ClassVar[Callable[[], Any] | None] = None

    def __init__(self, table: T, others: Sequence[type["Game[Any, Any]"]] = ()) -> None:
        """The `others` are named when one of their events strays into its log."""
        self.table, self.others = table, others

    def at(self, table: T) -> Self:
        return type(self)(table, self.others)

    @classmethod
    @abstractmethod
    def read_table(cls, path: Path, document: Mapping[str, Any], warn: Warn) -> T:
        """Raises SetupError, or BadInput for a file that it names."""

    @abstractmethod
    def start(self) -> S: ...

    @abstractmethod
    def step(self, state: S, event: Any) -> tuple[S, Sequence[Ruled]]:
        """Returns the state after the event, and the rulings up to and with it. It is pure."""

    @abstractmethod
    def standing(self, state: S) -> Mapping[str, Any]:
        """Returns the fields of the `state` line that ends a log."""

    @abstractmethod
    def checker(self) -> Callable[[Any], None]:
        """Returns a function that raises EventError for an event that this table cannot have."""

    @abstractmethod
    def ledger(self) -> Ledger: ...

    @abstractmethod
    def perceiver(self, inputs: Inputs, state: Callable[[], S], warn: Warn) -> Perceiver:
        """Loads the detectors' models. `state` gives the game as it stands."""

    def sequencer(self) -> Sequencer:
        return Sequencer()

    def after_a_break(self, state: S) -> Sequence[Any]:
        """Returns the events that a game takes when it is brought back from its recording."""
        return ()

    def doubt_about(self, events: Sequence[Any]) -> str | None:
        """Returns a warning if an input's events lack something that their writer meant."""
        return None

    def objection(self, event: Any, rulings: Sequence[Ruled], state: S) -> str | None:
        """Returns a warning if an input's command has not done what its writer meant."""
        return None

    def excerpt(
        self, folder: Path, call: Call, verdict: Any, cameras: Sequence[int], warn: Warn
    ) -> Excerpt | None:
        """Returns the part of a recording that a test of the call needs, or None for all so far."""
        return None

    def for_recording(self, folder: Path) -> Self:
        """Returns the game as this recording is to be judged. Raises BadInput."""
        return self

    def concluded(self, lines: Generator[Line], footage: Footage) -> Generator[Line]:
        """A game may add to the standing that ends the lines, once the footage has been judged."""
        return lines

    def introduction(self) -> str | None:
        return None

    @classmethod
    def in_words(cls, line: Any) -> str | None:
        if line is None:
            return "A race that got no call."
        return cls.words.get(type(line), lambda _: None)(line)

    @classmethod
    def comment(cls, line: Line) -> str | None:
        """Returns one line of commentary, or None for what people need not be told."""
        if not (words := cls.in_words(subject := unwrapped(line))):
            return None
        if isinstance(subject, Standing):
            return f"\n{words}"
        if subject.type == "verdict":
            words = f"The table's verdict on the call at {clock(subject.at)}: {words}"
        return timed(subject.t, printable(words), isinstance(subject, Ruled))


AnyGame = Game[Any, Any]
