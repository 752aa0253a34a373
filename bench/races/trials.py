"""Races and fouls are measured on these short films. A seed chooses all that a set leaves open."""

from dataclasses import dataclass, replace
from pathlib import Path

from bench.common.collage import film_collage
from simulator.filming.film import film
from simulator.filming.laptop_camera import place_laptop_camera
from simulator.filming.phone_camera import PhoneView, place_phone
from simulator.optics.camera import choose_camera
from simulator.optics.hard_conditions import dimmed, with_hard_conditions
from simulator.optics.surroundings import TABLE_COLOURS, choose_surroundings
from simulator.people.players import seat_players
from simulator.scripts.acts import Script, SlapStyle
from simulator.scripts.drills import GAP_BANDS_S, RacePlan, foul_drill, race_drill
from simulator.scripts.habits import Habit

SKINS = {"lightest": 0.0, "darkest": 1.0}
TABLES = {"light": TABLE_COLOURS["plain"][0], "dark": TABLE_COLOURS["plain"][2]}
FOUL_TURNS = 6
FOULS = ("false_slap", "out_of_turn")


@dataclass(frozen=True)
class RaceTrial:
    """A trial is a race, or with `is_foul` plain turns and a foul. With `real`, it is a collage.

    Consecutive seeds go through 2 to 8 players, and through the first `bands` of the last gap.
    A `laptop` names what one stands on, and has 2 to 5 players round it. A `phone` has 2 to 6,
    and shakes at each slap.
    """

    seed: int
    fps: int = 30
    is_dim: bool = False
    skin: str | None = None
    table: str | None = None
    style: SlapStyle = SlapStyle.PLAIN
    scoop: bool = False
    bands: int = len(GAP_BANDS_S)
    is_foul: bool = False
    real: Path | None = None
    laptop: str | None = None
    phone: PhoneView | None = None
    reads_cards: bool = True

    @property
    def is_beside(self) -> bool:
        return self.seed % 4 == 0 and self.real is None

    @property
    def script(self) -> Script:
        players = 2 + self.seed % (4 if self.laptop else 5 if self.phone else 7)
        if self.is_foul:
            return foul_drill(self.seed, players, FOUL_TURNS, FOULS[self.seed % len(FOULS)])
        race = RacePlan(GAP_BANDS_S[self.seed % self.bands], self.style, self.is_beside, self.scoop)
        return race_drill(self.seed, players, [race])

    def filmed(self, keep: Path) -> Path:
        """Returns the film's folder. A film that is already in `keep` is not made again."""
        plain = vars(RaceTrial(0))
        changes = (
            name if isinstance(value, bool | Path) else f"{name}-{value}"
            for name, value in vars(self).items()
            if name not in ("seed", "reads_cards") and value != plain[name]
        )
        folder = keep / ("_".join(changes) or "plain") / str(self.seed)
        if not (folder / "table.toml").exists():
            self._film(self.script, folder)
        return folder

    def _film(self, script: Script, folder: Path) -> None:
        if self.real:
            film_collage(script, folder, self.real)
            return
        camera, room = choose_camera(self.seed, fps=self.fps), choose_surroundings(self.seed)
        camera, room = with_hard_conditions(self.seed, camera, room, script.duration)
        if self.is_dim:
            camera, room = dimmed(self.seed, camera, room)
        if self.table:
            room = replace(room, table="plain", table_colour=TABLES[self.table])
        players = seat_players(self.seed, script.players, camera)
        if self.laptop:
            camera, players = place_laptop_camera(self.seed, script.players, camera, self.laptop)
        if self.phone:
            camera, players = place_phone(self.seed, script.players, camera, self.phone)
            script = replace(script, habits=script.habits | {Habit.SHAKING_CAMERA})
        if self.skin:
            players = [replace(player, skin_tone=SKINS[self.skin]) for player in players]
        film(
            script, folder, camera=camera, room=room, players=players, shows_bodies=bool(self.phone)
        )
