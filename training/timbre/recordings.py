"""Real people's voices come from the sounds of free programs, as Debian installs them."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import av
import numpy as np

from audio.samples import SAMPLE_RATE
from simulator.common.arrays import Floats
from simulator.sound.voices import trim

PACKAGES = (
    "fillets-ng-data-cs", "fillets-ng-data-nl", "klettres-data", "ktuberling-data",
    "tuxpaint-stamps-default",
    *(f"asterisk-core-sounds-{each}-g722" for each in ("en", "fr", "it", "ru")),
)  # fmt: skip
_SHARE = Path("/usr/share")
_LEAST_S, _MOST_S, _MOST_OF_SENTENCES_S = 8.0, 80.0, 240.0  # These are for each talker.
_SHORTEST_TAKE, _LONGEST_TAKE = SAMPLE_RATE // 5, 8 * SAMPLE_RATE


def recorded_talkers() -> list[list[Floats]]:
    """Returns each talker's takes. Raises SystemExit if the packages are not installed."""
    if missing := [each for each in PACKAGES if not (_SHARE / "doc" / each).is_dir()]:
        raise SystemExit(f"The voices are missing. Run: apt install {' '.join(missing)}")
    files, rng = defaultdict[str, list[Path]](list), np.random.default_rng(0)
    for talker, path in sorted(_files()):
        files[talker].append(path)
    talkers = []
    for talker, paths in files.items():
        most_s = _MOST_OF_SENTENCES_S if talker.startswith(("fish", "phone")) else _MOST_S
        takes, seconds = list[Floats](), 0.0
        for place in rng.permutation(len(paths)):
            if seconds < most_s and len(take := _read(paths[place])) > _SHORTEST_TAKE:
                takes.append(take[:_LONGEST_TAKE])
                seconds += len(takes[-1]) / SAMPLE_RATE
        talkers += [takes] * (seconds > _LEAST_S)
    return talkers


def _files() -> Iterator[tuple[str, Path]]:
    """Yield each file with a name for its talker. One person reads each language of a program."""
    for path in _SHARE.glob("ktuberling/sounds/*/*"):
        if "@" not in path.parent.name:  # Serbian comes four times over.
            yield f"toy {path.parent.name}", path
    for path in _SHARE.glob("klettres/*/*/*.ogg"):
        yield f"letters {path.parts[-3]}", path
    for path in _SHARE.glob("tuxpaint/**/*_desc_*.ogg"):
        yield f"stamps {path.stem.rpartition('_')[2]}", path
    for path in _SHARE.glob("asterisk/sounds/*_*_*/*.g722"):
        is_signal = "beep" in path.name or "tone" in path.name
        if not is_signal and not path.parent.name.startswith("es"):  # She also reads the English.
            yield f"phone {path.parent.name}", path
    for path in _SHARE.glob("games/fillets-ng/sound/*/*/*-*-*.ogg"):
        level, language, part = *path.parts[-3:-1], path.name.split("-")[1]
        if language in ("cs", "nl") and part.isalpha() and part != "x":  # "x" marks a noise.
            yield f"fish {language} {part}" + ("" if part in ("m", "v") else f" {level}"), path


def _read(path: Path) -> Floats:
    pieces, resampler = [np.zeros(1)], av.AudioResampler("flt", "mono", SAMPLE_RATE)
    kind = "g722" if path.suffix == ".g722" else None
    # A few files are chains of streams, of which FFmpeg reads only the first.
    with suppress(av.FFmpegError), av.open(path, format=kind, metadata_errors="ignore") as file:
        for frame in file.decode(audio=0):
            pieces += [each.to_ndarray()[0] for each in resampler.resample(frame)]
    sound = np.concatenate(pieces)
    return trim(sound) if len(sound) > _SHORTEST_TAKE and sound.any() else sound[:0]
