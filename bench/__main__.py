"""`python -m bench` prints every figure of docs/accuracy.md."""

import argparse
import math
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import cv2

from audio.speech import VOSK, WHISPER
from bench import side_by_side, views
from bench.chant import parts
from bench.common.collage import film_collage
from bench.common.shares import Rows, share
from bench.games import disputes, live, lost_flips, messy_logs, phone_video, table_check
from bench.games.filmed import GamesScore, measure_games
from bench.games.messy import parts as messy
from bench.games.own_voice import parts as own_voice
from bench.hand_model import parts as hand_model
from bench.penalties import films as penalty_films
from bench.penalties import logs as penalty_logs
from bench.penalties import restarts
from bench.phone_link import rows as phone_link
from bench.races import fouls, laptop, practice
from bench.races import parts as races
from bench.races.real_hands import sight_real_hands
from bench.sight import cards, gestures, gestures_above, real_footage, real_waiting, room_seats
from bench.speed import parts as speed
from bench.speed import replay_page, speech
from bench.taboo import parts as taboo_parts
from models import CATALOGUE, cache_folder, fetch
from models.vosk import vosk_folder
from simulator.common.seeds import FIRST_REPORT_SEED, held_out_seed
from simulator.filming.film import film
from simulator.scripts.habits import Habit

COLLAGES_FOR_EACH_GAME = 0.5
USUAL_RACES = 600


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench", description="Measure the referee.")
    add = parser.add_argument
    add("--only", nargs="+", choices=list(PARTS), default=list(PARTS), help="default: all")
    add("--games", type=int, default=6, help="how many games to film (default: 6)")
    add("--races", type=int, default=USUAL_RACES, help="how many races; the smaller sets follow it")
    add("--jobs", type=int, default=os.cpu_count(), help="races at once (default: every core)")
    add("--first-seed", type=int, default=FIRST_REPORT_SEED, help="tune below 1000 only")
    add("--films", type=Path, default=cache_folder() / "films", help="where films are kept")
    add("--real", type=Path, default=os.environ.get("REFEREE_REAL_DATA"), help="the real data")
    add("--misses", action="store_true", help="describe each mistake in a film")
    habits = [habit.value for habit in Habit]
    add("--habits", nargs="+", choices=habits, default=habits, help="for the part of that name")
    add("--speech", choices=(WHISPER, VOSK), default=WHISPER, help="the engine for the chant parts")
    commands = parser.add_subparsers(dest="command", title="instead of the figures")
    side_by_side.add_arguments(commands.add_parser("side_by_side", help="compare two checkouts"))
    options = parser.parse_args()
    if options.command:
        is_same = side_by_side.compare_checkouts(options.other, options.fixtures, options.rounds)
        parser.exit(0 if is_same else 1)
    if options.speech == VOSK and not vosk_folder("en").is_dir():
        parser.error("Vosk's English model is not here. Run: referee models")
    if min(options.games, options.races, options.jobs) < 1 or options.first_seed < 0:
        parser.error("--games, --races and --jobs must be 1 or more, and --first-seed 0 or more")
    options.seeds = range(options.first_seed, options.first_seed + options.games)
    race_seeds = range(options.first_seed, options.first_seed + options.races)
    options.races = races.RaceSet(race_seeds, options.films / "races", options.jobs, options.misses)
    cv2.setNumThreads(1)
    for model in CATALOGUE:
        fetch(model)  # or the first game's time would include the download
    for name in options.only:
        title, needs_real_data, measure = PARTS[name]
        print(f"\n{title}", flush=True)
        if needs_real_data and not options.real:
            print("  Skipped: set REFEREE_REAL_DATA to the folder of real footage and speech.")
            continue
        for label, figure in measure(options):
            print(f"  {label:<46} {figure}", flush=True)


def _games(options: argparse.Namespace) -> Rows:
    return _game_rows(measure_games(options.seeds, film, options.films / "3d"), options.misses)


def _collages(options: argparse.Namespace) -> Rows:
    cut_out = partial(film_collage, real=options.real)
    seeds = options.seeds[: max(1, round(COLLAGES_FOR_EACH_GAME * options.games))]
    return _game_rows(measure_games(seeds, cut_out, options.films / "collage"), options.misses)


def _messy(options: argparse.Namespace) -> Rows:
    return messy.all_habit_rows(options.seeds, options.films / "messy", options.misses)


def _habits(options: argparse.Namespace) -> Rows:
    habits = list(map(Habit, options.habits))
    return messy.one_habit_rows(options.seeds, options.films / "messy", options.misses, habits)


def _some_seeds(options: argparse.Namespace, count: int) -> range:
    """Returns `count` seeds with the usual number of races, and more or fewer in step with it."""
    seeds: range = options.races.some(count / USUAL_RACES)
    return seeds


def _later_seeds(options: argparse.Namespace, count: int) -> list[int]:
    """Tuning seeds stay as they are, or they would use the reports' own fonts."""
    return [held_out_seed(seed) for seed in _some_seeds(options, count)]


def _latest_seeds(options: argparse.Namespace, count: int) -> list[int]:
    """The room camera's first figures were from the later seeds, and shaped what came after."""
    return [held_out_seed(seed) for seed in _later_seeds(options, count)]


def _specials(filming: gestures.Filming, count: int, options: argparse.Namespace) -> Rows:
    seeds = _latest_seeds(options, count)
    return gestures.special_rows(seeds, options.films, options.misses, filming)


def _seats(viewpoint: room_seats.Viewpoint, count: int, options: argparse.Namespace) -> Rows:
    seeds = _latest_seeds(options, count)
    return room_seats.seat_rows(seeds, options.films, options.misses, viewpoint)


def _above(options: argparse.Namespace) -> Rows:
    return gestures_above.rows(_some_seeds(options, 210), options.films, options.misses)


def _above_collages(options: argparse.Namespace) -> Rows:
    seeds = _some_seeds(options, 45)
    return gestures_above.rows(seeds, options.films, options.misses, options.real)


def _peeks(options: argparse.Namespace) -> Rows:
    return gestures.peek_rows(_latest_seeds(options, 30), options.films, options.misses)


def _printed(options: argparse.Namespace) -> Rows:
    return cards.printed_rows(_later_seeds(options, 20), options.misses)


def _taught(options: argparse.Namespace) -> Rows:
    return cards.taught_rows(_some_seeds(options, 6))


def _live(options: argparse.Namespace) -> Rows:
    return live.live_rows(options.seeds, options.films / "3d")


def _game_rows(games: GamesScore, with_misses: bool) -> Rows:
    score = games.score
    yield "Cards read right", share(score.cards_right, score.flips)
    yield "  read as another card", score.cards_wrong
    yield "Flips given to the right player", share(score.flippers_right, score.flips)
    yield "  given to another", score.flippers_wrong
    yield "Flips that never happened", score.extra_flips
    yield "Races right, gap of 80 ms or more", share(score.clear_races_right, score.clear_races)
    yield "  given to the wrong player", score.clear_races_wrong
    yield "Races right, closer than that", share(score.close_races_right, score.close_races)
    yield "  given to the wrong player", score.close_races_wrong
    yield "Slaps found", share(len(score.slap_errors_s), score.slaps)
    yield "  within their stated error", share(score.slaps_within_error, len(score.slap_errors_s))
    yield "  median error", f"{1000 * median(score.slap_errors_s or [float('nan')]):.0f} ms"
    yield "Slaps that never happened", score.extra_slaps
    yield "Fouls called right", share(score.fouls_right, score.fouls)
    yield "False fouls", score.false_fouls
    yield "Time to judge", f"{games.judging_seconds:.0f} s for {games.film_seconds:.0f} s of film"
    yield "  slowest film", f"{games.slowest:.2f} of its length"
    if with_misses:
        yield from ((note, "") for note in score.notes)


def _logs(options: argparse.Namespace) -> Rows:
    lost = lost_flips.measure(first_seed=options.first_seed)
    yield "Wrong winners", share(lost.wrong_winners, lost.games)
    yield "Right winners", share(lost.right_winners, lost.games)
    yield "Piles right", share(lost.piles_right, lost.piles)
    yield "False fouls", lost.false_fouls


def _real_pictures(options: argparse.Namespace) -> Rows:
    pile = real_footage.measure_real_pile(options.real)
    yield "Flips of playing cards found", share(pile.found, pile.flips)
    yield "  extra flips", pile.extra
    yield "  slaps, flinches and gestures", pile.slaps
    yield "  taken for a game card", pile.named
    for name in real_footage.TABLETOP_FLIPS:
        clip = real_footage.measure_tabletop(options.real, name)
        yield f"Tabletop clip {name}", f"{clip.found} of {clip.flips} flips, {clip.extra} extra"
    yield (
        "Moves and gestures over a board game",
        real_footage.count_moves_over_board(options.real),
    )
    yield (
        "Other games' cards named as ours",
        share(*real_footage.count_named_strangers(options.real)),
    )


def _real_hands(options: argparse.Namespace) -> Rows:
    for name, with_forearm in (("alone", False), ("with a drawn forearm", True)):
        hands = sight_real_hands(options.real, with_forearm)
        late = [1000 * abs(hand.late_s) for hand in hands if hand.late_s is not None]
        astray = [math.degrees(hand.astray_rad) for hand in hands if hand.astray_rad is not None]
        yield f"Hands found, {name}", share(len(late), len(hands))
        if late:
            yield "  median error", f"{median(late):.1f} ms, {median(astray):.0f} degrees"
        yield "  landings that never happened", sum(hand.extra for hand in hands)


def _race_collages(options: argparse.Namespace) -> Rows:
    return races.collage_rows(options.races, options.real)


def _on_races(rows: Callable[[races.RaceSet], Rows]) -> Callable[[argparse.Namespace], Rows]:
    return lambda options: rows(options.races)


PARTS: dict[str, tuple[str, bool, Callable[[argparse.Namespace], Rows]]] = {
    "races": ("SIMULATED: single races, 720p at 30 fps", False, _on_races(races.main_rows)),
    "baseline": (
        "SIMULATED: those races by MediaPipe alone",
        False,
        _on_races(races.baseline_rows),
    ),
    "cameras": ("SIMULATED: races through other cameras", False, _on_races(races.camera_rows)),
    "skin": ("SIMULATED: races by skin, gap of 10 ms or more", False, _on_races(races.skin_rows)),
    "styles": (
        "SIMULATED: kinds of slap, gap of 10 ms or more",
        False,
        _on_races(races.style_rows),
    ),
    "fouls": ("SIMULATED: fouls of the hand", False, _on_races(fouls.foul_rows)),
    "race-collages": ("SIMULATED: races with real hands and thuds", True, _race_collages),
    "games": ("SIMULATED: 3D games, 720p at 30 fps", False, _games),
    "collages": ("SIMULATED: games with hands cut from photographs", True, _collages),
    "messy": ("SIMULATED: messy games, all habits together", False, _messy),
    "habits": ("SIMULATED: messy games, each habit by itself", False, _habits),
    "above": ("SIMULATED: special cards, with the table camera alone", False, _above),
    "above-collages": ("SIMULATED: special cards, with real hands", True, _above_collages),
    "real-waiting": (
        "REAL: hands that wait",
        True,
        lambda options: real_waiting.rows(options.real),
    ),
    "gestures": (
        "SIMULATED: special cards, with a room camera",
        False,
        partial(_specials, gestures.Filming.ROOM, 100),
    ),
    "room-seats": (
        "SIMULATED: wrong gestures at each seat, by a room camera in a gap",
        False,
        partial(_seats, room_seats.IN_A_GAP, 140),
    ),
    "shelf-seats": (
        "SIMULATED: the same, from a shelf behind the players",
        False,
        partial(_seats, room_seats.OVER_SHOULDERS, 35),
    ),
    "high-seats": (
        "SIMULATED: the same, from near the ceiling",
        False,
        partial(_seats, room_seats.FROM_HIGH, 35),
    ),
    "high-camera": (
        "SIMULATED: special cards, with one high camera for pile and bodies",
        False,
        partial(_specials, gestures.Filming.HIGH, 14),
    ),
    "knocks": (
        "SIMULATED: knocks, with a wide table camera alone",
        False,
        partial(_specials, gestures.Filming.WIDE, 35),
    ),
    "peeks": ("SIMULATED: peeks, with a room camera", False, _peeks),
    "cards": ("SIMULATED: photographs of piles, nothing taught", False, _printed),
    "taught": ("SIMULATED: photographs of piles without print", False, _taught),
    "laptop": ("SIMULATED: a laptop's own camera", False, _on_races(laptop.laptop_rows)),
    "views": ("SIMULATED: a propped phone's views", False, _on_races(views.view_rows)),
    "practice": ("SIMULATED: practice rounds", False, _on_races(practice.practice_rows)),
    "check": ("SIMULATED: checks of the table", False, table_check.rows),
    "live": ("SIMULATED: 3D games played live, from their films", False, _live),
    "phone-link": ("SIMULATED: games sent by a stand-in for a phone", False, phone_link.link_rows),
    "phone-live": ("SIMULATED: the same, over HTTPS in real time", False, phone_link.live_rows),
    "own-voice": (
        "SIMULATED: the shipped games, with the referee's voice in the microphone",
        False,
        lambda _: own_voice.shipped_rows(),
    ),
    "own-voice-films": (
        "SIMULATED: 3D games, with that voice",
        False,
        lambda options: own_voice.filmed_rows(options.seeds, options.films / "3d"),
    ),
    "restarts": (
        "SIMULATED: logs of tables that play on while it talks",
        False,
        lambda options: restarts.rows(options.seeds),
    ),
    "speaking": (
        "SIMULATED: the page's speech, in Chromium with a stand-in voice",
        False,
        lambda options: speech.rows(options.films),
    ),
    "replay": ("SIMULATED: the replay page, in Chromium", False, replay_page.rows),
    "phones": ("SIMULATED: games stored as phones store them", False, phone_video.rows),
    "disputes": ("SIMULATED: calls cut into tests", False, disputes.rows),
    "logs": ("SIMULATED: logs of whole games with 3% of flips dropped", False, _logs),
    "messy-logs": (
        "SIMULATED: logs of messy games of eight, with flips and words lost",
        False,
        lambda options: messy_logs.rows(options.first_seed, options.misses),
    ),
    "penalties": (
        "SIMULATED: silences set to be called, in logs of messy games with breaks",
        False,
        lambda options: penalty_logs.rows(options.seeds, options.misses),
    ),
    "penalty-films": (
        "SIMULATED: silences and flinches set to be called, in films",
        False,
        lambda options: penalty_films.rows(options.seeds, options.films, options.misses),
    ),
    "chant": ("SIMULATED: the chant in a quiet room", False, parts.quiet_rows),
    "loud": ("SIMULATED: echo, with real babble, claps and laughter", True, parts.loud_rows),
    "hardships": ("SIMULATED: the chant among other things", True, parts.hardship_rows),
    "languages": ("SIMULATED: the other shipped chants", False, parts.language_rows),
    "own-chants": ("SIMULATED: made-up chants, quiet room", False, parts.own_chant_rows),
    "special-names": (
        "SIMULATED names of special cards, and REAL sound without any",
        True,
        parts.special_name_rows,
    ),
    "rivals": ("SIMULATED: ways to hear the chant, side by side", True, parts.rival_rows),
    "pictures": ("REAL: footage and photographs", True, _real_pictures),
    "real-cards": ("REAL: taught cards", True, lambda options: cards.real_rows(options.real)),
    "real-gestures": ("REAL: gestures", True, lambda options: gestures.real_rows(options.real)),
    "hands": ("REAL photographs, moved by us: the arm finder", True, _real_hands),
    "hand-model": ("REAL and SIMULATED: MediaPipe's hand model", False, hand_model.rows),
    "speech": ("REAL: speech", True, parts.real_rows),
    **taboo_parts.PARTS,
    **speed.PARTS,
}

if __name__ == "__main__":
    main()
