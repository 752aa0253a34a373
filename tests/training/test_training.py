import math
from functools import partial

import cv2
import numpy as np
import pytest

from training.puppets.webcam import puppet_clips
from training.table_clips.clip import ClipLibrary, MoveLabel, make_clip
from vision.table.slaps import stopwatch
from vision.table.slaps.corridor import SLOTS
from vision.table.spotting import spotter
from vision.table.spotting.moves import HAND_DELAY_STEPS, HAND_KINDS, STEP_S, Kind
from vision.table.spotting.polar import unroll
from vision.table.spotting.tones import Tones
from vision.table.view.overview import SIDE_PX

torch = pytest.importorskip("torch", reason="install the train extra")

from models.runtime.onnx import open_session  # noqa: E402
from training.common import fit  # noqa: E402
from training.moves import (  # noqa: E402
    examples,
    landing_examples,
    landing_network,
    losses,
    networks,
)
from training.table_clips import augmentation  # noqa: E402

pytestmark = pytest.mark.filterwarnings("ignore")


@pytest.fixture
def arm_from_frame_40(monkeypatch):
    for module in (examples, landing_examples):
        monkeypatch.setattr(module, "kept_frames", lambda clip, _: np.arange(len(clip.times)))
    pictures = np.full((60, SIDE_PX, SIDE_PX, 3), 20, np.uint8)
    for picture in pictures[40:]:
        cv2.line(picture, (60, 60), (160, 140), (220, 220, 220), 3)
    mark = MoveLabel(Kind.SLAP, 40 * STEP_S, math.atan2(80, 100), until=9.0)
    return make_clip(pictures, STEP_S * np.arange(60), [mark])


@pytest.fixture
def library(tmp_path):
    (clip,) = puppet_clips(0)
    clip.save(tmp_path / "clip.npz")
    return ClipLibrary([([tmp_path / "clip.npz"], 1)])


@pytest.mark.parametrize("seed", range(6))
def test_an_examples_answer_follows_its_picture_through_turning_and_mirroring(
    seed, arm_from_frame_40
):
    rng = np.random.default_rng(seed)
    example = examples.cut_example(arm_from_frame_40, HAND_KINDS, HAND_DELAY_STEPS, 60, rng)
    step, sector = np.unravel_index(example.by_sector[0].argmax(), example.by_sector[0].shape)
    assert step == 40 + HAND_DELAY_STEPS
    assert abs(example.pictures[-1].mean(axis=(1, 2)).argmax() - 2 * sector - 0.5) < 2


def test_a_landings_time_is_that_of_its_corridor(arm_from_frame_40):
    rng = np.random.default_rng(0)
    cuts = [
        each for _ in range(20) for each in landing_examples.cut_landings(arm_from_frame_40, rng)
    ]
    assert {each.has_landed for each in cuts} == {True, False}
    for landing in (each for each in cuts if each.has_landed):
        brightest = landing.corridor.max(axis=(1, 2, 3))
        assert SLOTS[np.argmax(brightest > brightest.max() * 0.6)] == round(landing.t)


def test_some_examples_lose_frames_and_most_keep_them(library):
    rng = np.random.default_rng(0)
    clip = library.draw(rng)
    whole = [len(augmentation.kept_frames(clip, rng)) == len(clip.times) for _ in range(200)]
    assert 0.7 < np.mean(whole) < 0.98


@pytest.mark.parametrize("file", [spotter.MOVES_FILE, spotter.HANDS_FILE], ids=lambda f: f.stem)
def test_a_saved_spotting_network_answers_frame_by_frame_as_it_did_in_training(
    file, library, tmp_path
):
    trained, one_round = networks.MoveNetwork(), losses.move_round
    if file == spotter.HANDS_FILE:
        trained, one_round = networks.HandNetwork(trained), losses.hand_round
    fit.load(trained, file)
    fit.fit(trained, partial(one_round, trained, library), 1, 1e-3, tmp_path / "network.pt")
    losses.export_spotting_network(trained, tmp_path / "saved.onnx")
    clip = library.draw(np.random.default_rng(0))
    pictures = np.array([unroll(clip.picture(i)) for i in range(40)])
    whole = trained.watch(torch.tensor(pictures[None]).float())[0].detach().numpy()
    session, tones = open_session(tmp_path / "saved.onnx"), Tones(pictures[0])
    state = [part.numpy() for part in trained.fresh_state(1)]
    names = [each.name for each in session.get_inputs()]
    assert names == [each.name for each in open_session(file).get_inputs()]
    for step in range(40):
        inputs = dict(
            zip(names, [*tones.follow(pictures[step : step + 1]).values(), *state], strict=True)
        )
        outputs = session.run(None, inputs)
        state = outputs[-len(state) :]
        assert outputs[0][0, :, 0] == pytest.approx(whole[0, :, step], abs=1e-3)


def test_the_shipped_landing_network_can_be_read_back_and_trained_on(library, tmp_path):
    trained = landing_network.LandingNetwork().eval()
    fit.load(trained, stopwatch.NETWORK_FILE)
    shipped, rng = open_session(stopwatch.NETWORK_FILE), np.random.default_rng(0)
    inputs = {each.name: rng.random(each.shape, np.float32) for each in shipped.get_inputs()}
    expected = np.array(shipped.run(None, inputs))
    answers = torch.stack(trained(*map(torch.from_numpy, inputs.values())))
    assert answers.detach().numpy() == pytest.approx(expected, rel=1e-3, abs=1e-3)
    one_round = partial(landing_network.landing_round, trained, library)
    fit.fit(trained, one_round, 1, 1e-2, tmp_path / "network.pt")
    landing_network.export_landing_network(trained, tmp_path / "saved.onnx")
    assert not np.allclose(open_session(tmp_path / "saved.onnx").run(None, inputs), expected)
