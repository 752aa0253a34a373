from simulator.scripts.acts import ScriptedFlip, ScriptedTidying
from simulator.scripts.messy import messy_script
from training.table_clips import simulated_games, takes
from vision.table.spotting.moves import Kind


def test_a_messy_clip_labels_every_flip_and_no_tidying(monkeypatch):
    scripts = []

    def remembered(seed, **options):
        scripts.append(messy_script(seed, **options | {"players": 3, "max_seconds": 6}))
        return scripts[-1]

    monkeypatch.setattr(takes, "SIZE", (160, 90))
    monkeypatch.setattr(simulated_games, "messy_script", remembered)
    clip = simulated_games.messy_clips(61)[0]
    (script,) = scripts
    assert any(isinstance(act, ScriptedTidying) for act in script.acts)
    flips = [act.t for act in script.acts if isinstance(act, ScriptedFlip)]
    assert [mark.kind for mark in clip.marks] == [Kind.FLIP] * len(flips)
    assert all(abs(mark.t - t) < 0.01 for mark, t in zip(clip.marks, flips, strict=True))
    assert clip.times[-1] > flips[-1]
