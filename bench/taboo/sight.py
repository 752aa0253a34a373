"""How well are printed Taboo cards read, and mimes noticed?"""

import time
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median

import cv2

from bench.common.shares import Rows, share
from engine.taboo.cards import Card
from referee.media.file import open_media
from simulator.common.seeds import random_stream
from simulator.taboo.held_cards import HeldCardScene, choose_card_behind
from simulator.taboo.miming import HandActivity, SpeakerFilm
from vision.cards.word_cards.card_print import read_card, shared_ocr
from vision.cards.word_cards.card_watch import CardWatch
from vision.frame import Frame, Point
from vision.players.miming.mime_watch import MimeWatch

HOME_MADE_SHARE, HOME_MADE_WORDS = 0.15, (2, 8)
EMPTY_ROOM_EVERY = 4  # seeds
LOWER_SEEDS = 1_000_000
SHOWN_CARDS, SHOWN_S, SHOWN_FPS = 3, 4.0, 10
FILM_S, MIME_SLACK_S = 30, 0.7
REAL_CLAPS_FROM_S = 16.2


def drawn_cards(seed: int, cards: Sequence[Card]) -> tuple[Card, Card]:
    """The card to show, at times with more or fewer words, and one for a double's other half."""
    rng = random_stream(seed, "taboo draw")
    card, other = (cards[at] for at in rng.choice(len(cards), 2, replace=len(cards) < 2))
    if rng.random() < HOME_MADE_SHARE:
        words = tuple(dict.fromkeys(card.forbidden + other.forbidden))
        card = Card(card.target, words[: rng.integers(*HOME_MADE_WORDS)])
    return card, other


def printed_rows(seeds: Sequence[int], cards: Sequence[Card], with_misses: bool) -> Rows:
    """Each seed is one photograph. A word is an entry, right in its letters, spaces and accents."""
    counts, seconds, misses, ocr = Counter[str](), [], [], shared_ocr()
    for seed in seeds:
        (card, other), showing = drawn_cards(seed, cards), HeldCardScene(seed)
        photo, began = showing.photo(card.entries, other.entries), time.process_time()
        read = read_card(photo, ocr)
        seconds.append(time.process_time() - began)
        counts.update(words=len(card.entries), unread=read is None)
        if read:
            counts["right"] += _right(card, read)
            counts["plainly right"] += _right(_unaccented(card), _unaccented(read))
            counts["targets"] += card.target.casefold() == read.target.casefold()
            counts["extra"] += max(0, len(read.entries) - len(card.entries))
        if read and _folded(read) == _folded(card):
            counts["whole"] += 1
        else:
            misses.append((f"  {seed} {card.entries}", read and read.entries))
        if seed % EMPTY_ROOM_EVERY == 0:
            counts.update(empty=1, imagined=read_card(showing.photo(), ocr) is not None)
    yield "Words read right", share(counts["right"], counts["words"])
    yield "  accents aside", share(counts["plainly right"], counts["words"])
    yield "Targets right", share(counts["targets"], len(seeds))
    yield "Cards wholly right", share(counts["whole"], len(seeds))
    yield "  not read at all", counts["unread"]
    yield "  words too many", counts["extra"]
    yield "Pictures with no card that gave one", share(counts["imagined"], counts["empty"])
    yield "Processor time a card, median", f"{median(seconds):.2f} s"
    yield from misses if with_misses else ()


def overlapped_rows(seeds: Sequence[int], cards: Sequence[Card], with_misses: bool) -> Rows:
    """Each seed is a photograph of one card over another. Accents are left aside."""
    counts, misses = Counter[str](), []
    for seed in seeds:
        (card, other), lower = drawn_cards(seed, cards), drawn_cards(LOWER_SEEDS + seed, cards)
        beneath = choose_card_behind(seed, *(each.entries for each in lower))
        read = read_card(HeldCardScene(seed).photo(card.entries, other.entries, beneath))
        if read is None:
            counts["none"] += 1
        elif _folded(_unaccented(read)) == _folded(_unaccented(card)):
            counts["right"] += 1
        else:
            misses.append((f"  {seed} {card.entries} over {lower[0].entries}", read.entries))
    yield "Of two overlapping cards, the top one read right", share(counts["right"], len(seeds))
    yield "  neither read", counts["none"]
    yield "  read wrongly", share(len(misses), len(seeds))
    yield from misses if with_misses else ()


def watched_rows(seeds: Sequence[int], cards: Sequence[Card]) -> Rows:
    """Each seed is a film of a few cards, each raised, held and lowered."""
    counts, delays, quiet, busy_s = Counter[str](), [], [], 0.0
    for seed in seeds:
        shown = [drawn_cards(100 * seed + n, cards)[0] for n in range(SHOWN_CARDS)]
        watch, given = CardWatch(), set[int]()
        for t, picture in HeldCardScene(seed).film([c.entries for c in shown], SHOWN_S, SHOWN_FPS):
            readings, began = watch.readings, time.process_time()
            read = watch.see(Frame(t, picture))
            busy_s += (took := time.process_time() - began)
            quiet += [took] * (readings == watch.readings)
            if read and (number := int(t / SHOWN_S)) not in given:
                given.add(number)
                delays.append(t % SHOWN_S + took)
                counts["whole"] += _folded(_unaccented(read)) == _folded(_unaccented(shown[number]))
            elif read:
                counts["again"] += 1
        counts.update(given=len(given), readings=watch.readings)
    total = SHOWN_CARDS * len(seeds)
    yield "Cards given while shown", share(counts["given"], total)
    yield "  wholly right, accents aside", counts["whole"]
    yield "  given a second time", counts["again"]
    yield "  from starting to raise it, median", f"{median(delays):.1f} s" if delays else "-"
    yield "Readings a card", f"{counts['readings'] / total:.1f}"
    yield "A glance without a reading, median", f"{1000 * median(quiet):.1f} ms"
    yield f"Share of a core, at a card every {SHOWN_S:g} s", f"{busy_s / total / SHOWN_S:.2f}"


def real_printed_rows(real: Path, every: int = 1) -> Rows:
    paths = sorted((real / "cards").rglob("*.jpg"))[::every]
    pictures = (picture for path in paths if (picture := cv2.imread(str(path))) is not None)
    read = [read_card(picture) is not None for picture in pictures]
    yield "Other games' cards read as Taboo cards", share(sum(read), len(read))


def mime_rows(seeds: Sequence[int], with_misses: bool = False) -> Rows:
    """A seed is half a minute of a speaker whose neighbour mimes. Odd seeds mark the seat."""
    mimes, suggested, false, delays = (
        list[tuple[int, HandActivity]](),
        0,
        list[str](),
        list[float](),
    )
    busy_s, misses = 0.0, list[tuple[str, object]]()
    for seed in seeds:
        film = SpeakerFilm(seed, FILM_S)
        frames = (Frame(t, picture) for t, picture in film.frames())
        calls, took = _mimes_in(frames, film.seat if seed % 2 else None)
        busy_s += took
        for doing in film.activities:
            own = [c for c in calls if doing.t - MIME_SLACK_S <= c[0] <= doing.until]
            calls = [call for call in calls if call not in own]
            if doing.is_mime:
                mimes.append((seed, doing))
                suggested += bool(own)
                delays += [t - doing.t for _, t in own[:1]]
                misses += [] if own else [(f"  {seed} missed", doing.name)]
            false += [f"{seed} {doing.name}" for _ in own[doing.is_mime :]]
        false += [f"{seed} at rest" for _ in calls]
    minutes = len(seeds) * FILM_S / 60
    yield "Mimes suggested", share(suggested, len(mimes))
    yield "  after they began, median", f"{median(delays):.1f} s" if delays else "-"
    yield "False suggestions a minute", f"{len(false) / minutes:.2f} ({len(false)} in {minutes:g})"
    yield "Share of a core", f"{busy_s / 60 / minutes:.3f}"
    yield from [*misses, *(("  false", each) for each in false)] if with_misses else ()


def real_mime_rows(real: Path) -> Rows:
    """Nobody in these clips plays Taboo. Repeated claps stand in for a mime."""
    folder = real / "video" / "gestures"
    calls, _ = _mimes_in(_frames(folder / "claps_overhead.mp4"), None)
    early = sum(t < REAL_CLAPS_FROM_S for _, t in calls)
    yield "Suggestions in 19 s of claps above the head (one is due)", len(calls) - early
    yield "  in the 16 s before, standing and holding the arms out", early
    signs = [bool(_mimes_in(_frames(path), None)[0]) for path in sorted(folder.glob("asl_*"))]
    yield "Single short signs of a sign language suggested", share(sum(signs), len(signs))
    tables = [*(real / "video").glob("pile/*.mp4"), *(real / "video").glob("hands/*.mp4")]
    count = sum(len(_mimes_in(_frames(path), None)[0]) for path in tables)
    yield f"Suggestions in {len(tables)} clips of hands over a table", count


def _frames(path: Path) -> Iterable[Frame]:
    return open_media(path).frames()


def _mimes_in(
    frames: Iterable[Frame], seat: Point | None
) -> tuple[list[tuple[float, float]], float]:
    """When each began and was noticed, and the processor time that it all took."""
    watch, calls, busy_s = MimeWatch(seat), [], 0.0
    for frame in frames:
        began = time.thread_time()
        mime = watch.see(frame)
        busy_s += time.thread_time() - began
        if mime is not None:
            calls.append((mime, frame.t))
    return calls, busy_s


def _folded(card: Card) -> list[str]:
    return [entry.casefold() for entry in card.entries]


def _right(card: Card, read: Card) -> int:
    (target, *words), (read_target, *read_words) = _folded(card), _folded(read)
    return (target == read_target) + (Counter(words) & Counter(read_words)).total()


def _unaccented(card: Card) -> Card:
    target, *words = (
        unicodedata.normalize("NFKD", entry).encode("ascii", "ignore").decode()
        for entry in card.entries
    )
    return Card(target, tuple(words))
