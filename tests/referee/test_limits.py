"""Past each limit of docs/commands.md an input is refused, and in little memory."""

import json
import struct
import subprocess
import sys
import wave
import zipfile
import zlib
from pathlib import Path

import av
import pytest

from referee import limits
from referee.media.file import open_media
from referee.web.rate_limit import RateLimit
from referee.web.requests import Refusal
from tests.referee.films import TABLE

MOST_MB = 400
# Its cap spares the computer if a refusal fails. The peak is read after each command.
REFEREE = """
import io, json, re, resource, sys
from contextlib import redirect_stderr, redirect_stdout
from referee.__main__ import main
resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
for sys.argv[1:] in json.load(sys.stdin):
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()) as err:
        status = main()
    peak_kb = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
    print(json.dumps([status, err.getvalue(), peak_kb / 1000]))
"""
WORD = '{"type": "word", "t": 1, "word": "taco"}\n'
TEAMS = 'game = "taboo"\nteams.B = ["c", "d"]\nteams.A = '
COMMANDS = {".toml": ["judge", "game.jsonl", "--table"], ".png": ["cards"]}
COMMANDS |= {suffix: ["deck"] for suffix in (".csv", ".json", ".xlsx")}


def text(content):
    return lambda path: path.write_text(content)


def hollow(path):
    """It takes no room on the disk."""
    with path.open("wb") as file:
        file.truncate(3 * 10**9)


def workbook(opening, piece, count):
    def write(path):
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as recordings:
            recordings.writestr("[Content_Types].xml", "<Types/>")
            recordings.writestr("xl/sharedStrings.xml", opening + piece * count)

    return write


def understated(path):
    workbook(b"<a>", b" ", 60 * 10**6)(path)
    path.write_bytes(path.read_bytes().replace(struct.pack("<I", 60 * 10**6 + 3), b"\1\0\0\0"))


def black_png(side):
    def chunk(kind, body):
        return len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)

    head = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0))
    rows = chunk(b"IDAT", zlib.compress(bytes((side // 8 + 1) * side), 1))
    return b"\x89PNG\r\n\x1a\n" + head + rows + chunk(b"IEND", b"")


def vast_film(path):
    """Writes an AVI of one PNG frame, whose header tells of a small one."""
    with av.open(str(path), "w") as file:
        stream = file.add_stream("png", rate=20)
        stream.width, stream.height, stream.pix_fmt = 64, 48, "monob"
        packet = av.Packet(black_png(16000))
        packet.stream, packet.pts, packet.dts = stream, 0, 0
        file.mux(packet)


def sound(rate, channels):
    def write(path):
        with wave.open(str(path), "wb") as file:
            file.setparams((channels, 2, rate, 0, "NONE", ""))
            file.writeframes(bytes(2 * channels * 4000))

    return write


def fast_film(path):
    with av.open(str(path), "w") as file:
        stream = file.add_stream("rawvideo", rate=5000)
        stream.width, stream.height, stream.pix_fmt = 2, 2, "yuv420p"
        for number in range(2500):
            packet = av.Packet(bytes(6))
            packet.stream, packet.pts, packet.dts = stream, number, number
            file.mux(packet)


OUTSIZE = {
    "large.toml": (hollow, "over 100 kB"),
    "deep.toml": (text("a = " + "[" * 40_000), "over 32 levels"),
    "nested.toml": (text("a = " + "[" * 40 + "]" * 40), "over 32 levels"),
    "dotted.toml": (text("a." * 49_000 + "a = 1"), "over 32 levels"),
    "number.toml": (text(f"deal = 0x{'f' * 9000}\n{TABLE}"), "number that is too large"),
    "name.toml": (text(TABLE.replace("Ana", "a" * 101)), "over 100 letters"),
    "team.toml": (text(f"{TEAMS}{list(map(str, range(9000)))}"), "over 100 players"),
    "cameras.toml": (text(TABLE + "[[camera]]\n" * 16), "at most 16"),
    "large.jsonl": (hollow, "over 20 MB"),
    "long.jsonl": (text("{}\n" * 250_001), "over 250,000 lines"),
    "wide.jsonl": (text("[" + "{}," * 5 * 10**6 + "{}]\n"), "over 100 kB"),
    "deep.jsonl": (text("[" * 90_000), "over 32 levels"),
    "fast.jsonl": (text(WORD * 501), "over 500 observations"),
    "late.jsonl": (text(WORD.replace("1", "1767000000")), "up to 10,000,000"),
    "large.csv": (hollow, "over 10 MB"),
    "cells.csv": (text("a," * 2 * 10**6), "over 1,000,000 cells"),
    "cards.csv": (text("apple: red, fruit\n" * 60_000), "over 50,000 cards"),
    "deep.json": (text("[" * 10**6), "over 32 levels"),
    "lists.json": (text("[" + "[[[[[[[[[]]]]]]]]]," * 500_000 + "[]]"), "over 1,000,000 values"),
    "bomb.xlsx": (workbook(b"<a>", b" ", 60 * 10**6), "over 50 MB unpacked"),
    "lying.xlsx": (understated, "damaged"),
    "deep.xlsx": (workbook(b"", b"<a>", 10**6), "over 32 levels"),
    "large.png": (hollow, "over 100 MB"),
    "bomb.png": (lambda path: path.write_bytes(black_png(20_000)), "over 120 megapixels"),
    "vast.avi": (vast_film, "larger than 8K"),
    "fast.nut": (fast_film, "over 2,000 frames a second"),
    "slow.wav": (sound(1, 1), "1 samples a second"),
    "fast.wav": (sound(10**7, 1), "10,000,000 samples a second"),
    "many.wav": (sound(16000, 64), "64 channels"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's count of memory")
def test_what_is_past_a_limit_is_refused_in_little_memory(tmp_path, table, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    Path("game.jsonl").write_text(WORD)
    for name, (write, _) in OUTSIZE.items():
        write(Path(name))
    commands = [[*COMMANDS.get(Path(name).suffix, ["judge"]), name] for name in OUTSIZE]
    run = subprocess.run(
        [sys.executable, "-c", REFEREE], input=json.dumps(commands), capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    for (name, (_, cause)), line in zip(OUTSIZE.items(), run.stdout.splitlines(), strict=True):
        status, said, peak_mb = json.loads(line)
        assert (status, f"{name}: " in said, cause in said) == (2, True, True), said
        assert peak_mb < MOST_MB, name


@pytest.mark.parametrize(("rate", "channels"), [(4000, 1), (768_000, 2), (48_000, 8)])
def test_sound_at_the_limits_is_read(tmp_path, rate, channels):
    sound(rate, channels)(path := tmp_path / "game.wav")
    assert max(block.end for block in open_media(path).sound()) == pytest.approx(4000 / rate, 0.3)


def test_a_log_at_the_limits_is_judged(referee, table):
    end = {"type": "end", "t": limits.MOST_SECONDS}
    Path("game.jsonl").write_text(WORD * limits.MOST_OBSERVATIONS_A_SECOND + json.dumps(end))
    run = referee("judge", "game.jsonl", "--json")
    assert (len(run.of("word")), run.lines[-1]["t"]) == (500, 10_000_000)


def test_a_flood_of_requests_shuts_out_only_its_device_and_only_for_that_second():
    now = [7.2]
    rate_limit = RateLimit(lambda: now[0])
    for _ in range(limits.MOST_REQUESTS_A_SECOND):
        rate_limit.admit("phone")
    with pytest.raises(Refusal, match="over 100 requests in a second"):
        rate_limit.admit("phone")
    rate_limit.admit("laptop")
    now[0] += 1
    rate_limit.admit("phone")
