from functools import partial

import numpy as np
import pytest

from models.runtime.onnx import open_session
from vision.cards.top_card import NETWORK_FILE, VIEW_PX
from vision.players.body_input import STEPS_A_POSE
from vision.players.gesture_spotter import BODY_ANSWERS, BODY_FILE, GESTURE_DELAY_STEPS, KNOCKS_FILE
from vision.table.spotting.moves import STEP_S

torch = pytest.importorskip("torch", reason="install the train extra")

from training.common import fit  # noqa: E402
from training.gestures import clips, losses  # noqa: E402
from training.gestures.networks import BodyNetwork, KnockNetwork  # noqa: E402
from training.top_card import network as top_card  # noqa: E402
from training.top_card.pile_pictures import draw_pile  # noqa: E402

pytestmark = pytest.mark.filterwarnings("ignore")


@pytest.mark.parametrize(
    ("make", "film", "file"),
    [
        (BodyNetwork, clips.room_gestures, BODY_FILE),
        (KnockNetwork, clips.table_gestures, KNOCKS_FILE),
    ],
)
def test_a_shipped_gesture_network_trains_on_and_answers_as_it_did(
    make, film, file, tmp_path, monkeypatch
):
    monkeypatch.setattr(clips, "SECONDS", 3.3)
    film(100_002 if make is KnockNetwork else 100_000)[0].save(tmp_path / "clip.npz")
    source, network = losses.load_with_motion(tmp_path / "clip.npz"), make()
    fit.load(network, file)
    fit.fit(network, partial(losses.gesture_round, network, [source]), 1, 1e-3, tmp_path / "n.pt")
    losses.export_gesture_network(network, tmp_path / "saved.onnx")
    session = open_session(tmp_path / "saved.onnx")
    names = [each.name for each in session.get_inputs()]
    assert names == [each.name for each in open_session(file).get_inputs()]
    motion, signs = (torch.rand(1, 30, *each.shape[2:]) for each in session.get_inputs()[:2])
    whole = network(motion, signs, *network.fresh_state(1))[0].detach().numpy()
    state = [each.numpy() for each in network.fresh_state(1)]
    for first in range(0, 30, STEPS_A_POSE):
        steps = np.s_[:, first : first + STEPS_A_POSE]
        inputs = [motion[steps].numpy(), signs[steps].numpy(), *state]
        answers, *state = session.run(None, dict(zip(names, inputs, strict=True)))
        assert answers == pytest.approx(whole[steps], abs=1e-3)


def test_a_gesture_is_marked_from_its_completion_unless_its_start_was_cut_off():
    clip = clips.GestureClip([], None, None, None, ["knock"], np.array([[1.0, 1.2, 1.4]]))
    times, knock = np.arange(0, 3, STEP_S), BODY_ANSWERS.index("knock")
    answers = losses.answers_for(clip, BODY_ANSWERS, times)
    first = times[answers[:, knock] == 1][0] - GESTURE_DELAY_STEPS * STEP_S
    assert first == pytest.approx(1.2, abs=STEP_S)
    assert not np.delete(answers, knock, axis=1).any()
    assert losses.answers_for(clip, BODY_ANSWERS, times[times > 1.1]).max() == 0


def test_the_shipped_top_card_network_can_be_read_back_and_trained_on(tmp_path):
    rng, network = np.random.default_rng(0), top_card.TopCardNetwork()
    pictures, masks = map(np.array, zip(*(draw_pile(rng) for _ in range(8)), strict=True))
    (untrained,) = top_card.top_card_round(network, pictures, masks, rng)
    fit.load(network, NETWORK_FILE)
    (trained,) = top_card.top_card_round(network.eval(), pictures, masks, rng)
    assert trained < untrained / 5
    top_card.export_top_card(network, tmp_path / "saved.onnx")
    assert open_session(tmp_path / "saved.onnx").get_inputs()[0].shape == [1, VIEW_PX, VIEW_PX, 3]
