"""Two referees and their user do random things to one data folder, often at the same moment."""

import multiprocessing
import random
import tomllib
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass

import pytest

from referee.storage.recording_store import GIGABYTE
from referee.storage.user_data import UserData
from tests.referee.storage import other_referee
from tests.referee.storage.stored_games import link, name_of, write_game

STEPS, FILM_BYTES = 70, int(0.45 * GIGABYTE)
OWN_FILES = ("recording.toml", "table.toml", "events.jsonl", "camera-1.mkv")
DAMAGE = ["", "\0\0\0", 'quota_gb = "lots"\n', "quota_gb = 1\nrecord = tr", "quota = 99\n"]
UNKNOWN = float("inf")


class Referee:
    def __init__(self, folder):
        self.folder, self.process = folder, None

    def ask(self, request, touches=None):
        if self.process is None:
            processes = multiprocessing.get_context("forkserver")
            processes.set_forkserver_preload([other_referee.__name__])
            self.line, its_end = processes.Pipe()
            arguments = (its_end, self.folder)
            self.process = processes.Process(target=other_referee.serve, args=arguments)
            self.process.start()
            its_end.close()
        self.line.send((request, touches))

    def answer(self):
        """Returns whether it was done, or None if the referee died."""
        with suppress(EOFError):
            return self.line.recv()
        self.process.join()
        assert self.process.exitcode == 9
        self.process = None
        return None

    def close(self):
        if self.process:
            self.process.kill()
            self.process.join()


@dataclass
class Game:
    pinned: bool = False
    is_cared_for: bool = False


class User:
    """The user knows what they have, and what they have agreed to lose."""

    def __init__(self, folder, outside, seed):
        self.folder, self.outside, self.dice = folder, outside, random.Random(seed)
        self.recordings, self.settings = folder / "recordings", folder / "settings.toml"
        self.games, self.own_files, self.links = {}, {}, []
        self.quota, self.editions, self.notes = 10, set(), {}
        self.day, self.seen = 0, Counter()
        for _ in range(5):
            self.play()

    def play(self):
        self.day += 1
        write_game(self.recordings / name_of(self.day), self.day, FILM_BYTES)
        self.games[name_of(self.day)] = Game()

    def keep(self, *paths):
        for path in paths:
            self.own_files[path] = path.stat().st_size

    def by_hand(self, number):
        name = self.dice.choice([*self.games])
        deed = self.dice.choice(["play"] * 5 + ["file", "link", "out", "linked", "damage", "note"])
        if deed == "play" and self.day < 31:
            self.play()
        elif deed == "file":
            mine = (
                self.recordings
                / name
                / self.dice.choice(["notes.txt", "best.mkv", "voices/a/b.wav"])
            )
            mine.parent.mkdir(parents=True, exist_ok=True)
            mine.write_text("mine")
            self.keep(mine)
            self.games[name].is_cared_for = True
        elif deed == "link":
            target = write_game(self.outside / str(number), 1, 10) / "camera-1.mkv"
            self.links.append(link(self.recordings / name / f"camera-{number + 2}.mkv", target))
            self.keep(target)
            self.games[name].is_cared_for = True
        elif deed == "out":
            self.keep(*write_game(self.recordings / f"final {number}", 1, FILM_BYTES).iterdir())
        elif deed == "linked":
            target = write_game(self.outside / str(number), 1, FILM_BYTES)
            self.links.append(link(self.recordings / f"{name_of(1)}_{number + 2}", target))
            self.keep(*target.iterdir())
        elif deed == "damage":
            self.settings.write_text(self.dice.choice(DAMAGE))
            self.quota, self.notes["settings.toml"] = UNKNOWN, []
        elif deed == "note":
            file = self.folder / self.dice.choice(["settings.toml", "table.toml", "editions.toml"])
            if file.exists():
                file.write_text(f"# Note {number}.\n{file.read_text()}")
                self.notes.setdefault(file.name, []).append(f"# Note {number}.")

    def request(self, number):
        name = self.dice.choice([*self.games, *(path.name for path in self.links)])
        return self.dice.choice(
            [
                {"do": "settings", "quota_gb": self.dice.choice([1, 2, 3, 100])},
                {"do": "settings", "language": self.dice.choice(["pt", "vi"])},
                {"do": "pin", "name": name, "pinned": self.dice.random() < 0.6},
                {"do": "delete", "name": name},
                {"do": "verdict", "name": self.dice.choice([*self.games])},
                {"do": "table", "names": ["Ana", f"Ben {number}"]},
                {"do": "save_edition", "name": f"Zoo {number}", "chant": ["a", "b"]},
                {"do": "judge"},
                {"do": "tidy"},
            ]
        )

    def check(self, answered):
        asked = [request for request, _ in answered]
        quotas = [self.quota, *(each["quota_gb"] for each in asked if "quota_gb" in each)]
        gone = [name for name in self.games if not self.is_whole(name)]
        # A judged log is tiny, but the last of the gone games may have been the one too many.
        used = self.bytes_left() + FILM_BYTES * bool(gone)
        for name in gone:
            about = [(each, was_done) for each, was_done in answered if each.get("name") == name]
            game = self.games.pop(name)
            assert not game.pinned or any(each.get("pinned") is False for each, _ in about)
            assert not any(each.get("pinned") and was_done for each, was_done in about)
            if any(each["do"] == "delete" for each, _ in about):
                self.seen["deleted"] += 1
            else:
                by_hand = FILM_BYTES * sum(each["do"] == "delete" for each in asked)
                assert used + by_hand > min(quotas) * GIGABYTE
                assert not game.is_cared_for
                assert not any(each["do"] == "verdict" and was_done for each, was_done in about)
                self.seen["expired"] += 1
        self.learn(answered, quotas)
        assert {path: path.stat().st_size for path in self.own_files} == self.own_files
        assert all(path.is_symlink() for path in self.links)
        for name, notes in self.notes.items():
            stored = "".join(p.read_text() for p in self.folder.glob(name.replace("toml", "*")))
            assert all(note in stored for note in notes)
        if self.editions:
            saved = tomllib.loads((self.folder / "editions.toml").read_text())["edition"]
            assert self.editions <= {each["name"] for each in saved}

    def learn(self, answered, quotas):
        """What a dying referee was asked for may or may not have been done."""
        for request, was_done in answered:
            self.seen["killed"] += was_done is None
            if game := self.games.get(request.get("name")):
                folder = self.recordings / request["name"]
                game.is_cared_for |= "verdict" in (folder / "events.jsonl").read_text()
                assert game.is_cared_for or not (request["do"] == "verdict" and was_done)
                if request["do"] == "pin":
                    game.pinned = (folder / "pinned").exists()
            if request["do"] == "save_edition" and was_done:
                self.editions.add(request["name"])
        chosen = [each["quota_gb"] for each, done in answered if "quota_gb" in each and done]
        with suppress(OSError, tomllib.TOMLDecodeError):
            stored = tomllib.loads(self.settings.read_text()).get("quota_gb", self.quota)
            self.quota = stored if type(stored) is int else UNKNOWN
        assert self.quota in (quotas[1:] if chosen else quotas)

    def is_whole(self, name):
        return all((self.recordings / name / file).exists() for file in OWN_FILES)

    def bytes_left(self):
        games = [path for path in self.recordings.glob("20*") if not path.is_symlink()]
        return sum(path.lstat().st_size for game in games for path in game.iterdir())


@pytest.mark.skipif(
    "forkserver" not in multiprocessing.get_all_start_methods(),
    reason="needs fork",
)
@pytest.mark.parametrize("seeds", [range(3), range(3, 6)], ids=str)
def test_nothing_is_gone_that_the_user_did_not_agree_to_lose(tmp_path, monkeypatch, seeds):
    seen = Counter()
    for seed in seeds:
        monkeypatch.setenv("REFEREE_DATA", str(folder := tmp_path / f"data {seed}"))
        user = User(folder, tmp_path / f"outside {seed}", seed)
        with closing(Referee(folder)) as first, closing(Referee(folder)) as second:
            for step in range(STEPS):
                if not user.games:
                    break
                user.by_hand(step)
                busy = user.dice.sample([first, second], user.dice.choice([1, 2]))
                asked = [user.request(2 * step + place) for place in range(len(busy))]
                for referee, request in zip(busy, asked, strict=True):
                    dies = user.dice.random() < 0.3
                    referee.ask(request, user.dice.randrange(16) if dies else None)
                user.check([(each, r.answer()) for each, r in zip(asked, busy, strict=True)])
        UserData(lambda _: None)
        assert [path for path in folder.rglob(".referee-scratch-*") if path.is_dir()] == []
        seen += user.seen
    assert min(seen["deleted"], seen["expired"], seen["killed"]) >= 5, seen
