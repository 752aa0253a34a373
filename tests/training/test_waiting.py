from functools import partial

import numpy as np
import pytest

from models.runtime.onnx import open_session
from training.table_clips import takes
from training.waiting.clips import waiting_special_clips
from vision.waiting.waiting_hand import CHECKER_FILE, FINDER_FILE

torch = pytest.importorskip("torch", reason="install the train extra")

from training.common import fit  # noqa: E402
from training.waiting import examples, networks  # noqa: E402

pytestmark = pytest.mark.filterwarnings("ignore")


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    path = tmp_path_factory.mktemp("waiting") / "clip.npz"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(takes, "SIZE", (200, 112))
        waiting_special_clips(100_000)[0].save(path)
    return examples.WaitingLibrary([([path], 1.0)])


def test_a_hand_waits_until_its_gesture_and_not_in_it(library):
    rng = np.random.default_rng(0)
    views = [view for view in (library.draw(rng) for _ in range(20)) if view.gesture_from < np.inf]
    assert 1 in {view.waits_at(view.frame_at(view.gesture_from - 0.1)) for view in views}
    assert {view.waits_at(view.frame_at(view.gesture_from + 0.2)) for view in views} == {0}


@pytest.mark.parametrize(
    ("make", "one_round", "export", "file"),
    [
        (networks.WaitingHandFinder, examples.finder_round, networks.export_finder, FINDER_FILE),
        (
            networks.WaitingHandChecker,
            examples.checker_round,
            networks.export_checker,
            CHECKER_FILE,
        ),
    ],
)
def test_a_shipped_network_trains_on_and_is_saved_whole(
    make, one_round, export, file, library, tmp_path
):
    fit.load(network := make(), file)
    fit.fit(network, partial(one_round, network, library), 1, 1e-3, tmp_path / "n.pt")
    export(network, tmp_path / "saved.onnx")
    inputs = {each.name: torch.rand(1, *each.shape[1:]) for each in open_session(file).get_inputs()}
    arrays = {name: each.numpy() for name, each in inputs.items()}
    answers, expected = (
        open_session(tmp_path / "saved.onnx").run(None, arrays),
        network(*inputs.values()),
    )
    assert answers[-1].item() == pytest.approx(expected[-1].item(), abs=1e-3)
