import math

import numpy as np
import pytest

from training.clips import Clip, Mark
from training.puppets.webcam import puppet_clips
from vision import spotter
from vision.moves import DELAY_STEPS, STEP_S, Kind
from vision.polar import DIRECTIONS, RINGS

torch = pytest.importorskip("torch", reason="install the train extra")

from models.onnx import open_session  # noqa: E402
from training import fit, lessons, network  # noqa: E402


@pytest.mark.parametrize("seed", range(6))
def test_a_lessons_answer_follows_its_picture_through_turning_and_mirroring(seed):
    pictures = np.full((lessons.STEPS, DIRECTIONS, RINGS, 3), 20, np.uint8)
    pictures[40:, 10] = 220
    mark = Mark(Kind.SLAP, 40 * STEP_S, 10.5 * math.tau / DIRECTIONS, until=9.0)
    clip = Clip(pictures, STEP_S * np.arange(lessons.STEPS), (mark,))
    lesson = lessons.cut_lesson(clip, np.random.default_rng(seed))
    heat = lesson.by_sector[Kind.SLAP]
    row = lesson.pictures[-1].mean(axis=(1, 2)).argmax()
    assert np.unravel_index(heat.argmax(), heat.shape) == (40 + DELAY_STEPS, row // 2)


@pytest.mark.filterwarnings("ignore")
def test_the_saved_network_answers_frame_by_frame_as_it_did_in_training(tmp_path):
    (clip,) = puppet_clips(0)
    clip.save(tmp_path / "clip.npz")
    trained = fit.new_network(0)
    fit.fit(trained, [[tmp_path / "clip.npz"]], 2, 0, tmp_path / "network.pt")
    fit.export(trained, tmp_path / "moves.onnx")
    pictures = torch.from_numpy(clip.pictures[None, :40]).float()
    state = network.fresh_state(pictures[:, 0])
    whole = trained(pictures, *state)[0].detach().numpy()
    session, state = open_session(tmp_path / "moves.onnx"), [part.numpy() for part in state]
    names = [each.name for each in session.get_inputs()]
    assert names == [each.name for each in open_session(spotter.NETWORK_FILE).get_inputs()]
    for step in range(40):
        inputs = dict(zip(names, [pictures[:, step : step + 1].numpy(), *state], strict=True))
        by_sector, _, *state = session.run(None, inputs)
        assert by_sector[0, :, 0] == pytest.approx(whole[0, :, step], abs=1e-3)
