"""Both systems judge these real clips, each with its table file."""

import json
import shutil

_PILE_TABLE = """
game = "tacocat"
players = ["João", "Nguyễn"]
[[camera]]
pile = [0.028, 0.469, 0.554, 0.99]
seats = { "João" = [0.3, 0.02], "Nguyễn" = [0.98, 0.5] }
"""
_TABOO_TABLE = """
game = "taboo"
deck = "thẻ.json"
shuffle = false
teams = { "Đỏ" = ["João", "Ana"], Azul = ["Nguyễn", "Ben"] }
"""
_DECK = [{"target": "bird", "forbidden": ["feathers", "nest", "egg"]}]
CLIPS = {
    "pile": ("video/pile/pile_first15s.mp4", _PILE_TABLE),
    "speech": ("audio/en/fleurs-en-004.flac", _TABOO_TABLE),  # "... they have feathers ..."
}


def lay_out(name, real_data, folder):
    """Returns a copy of the clip, with its table file beside it."""
    clip, table = CLIPS[name]
    folder.mkdir(parents=True)
    (folder / "table.toml").write_text(table, encoding="utf-8")
    (folder / "thẻ.json").write_text(json.dumps(_DECK), encoding="utf-8")
    return shutil.copyfile(source := real_data / clip, folder / f"vídeo số 1{source.suffix}")
