import numpy as np
import pytest

from audio.backends.keywords.network import KNOWN_WORDS, NETWORK_FILE, OUTPUTS, STEP_TIMES
from engine.tacocat import EDITIONS
from simulator.sound.pronunciations import MADE_UP, SHIPPED
from simulator.sound.voices import REPORT_VOICES, TUNING_VOICES

torch = pytest.importorskip("torch", reason="install the train extra")

from models.runtime.onnx import open_session  # noqa: E402
from training.common import fit  # noqa: E402
from training.ear import corpus, examples, network  # noqa: E402
from training.sound import synthesisers  # noqa: E402

pytestmark = pytest.mark.filterwarnings("ignore")


def test_the_network_knows_every_shipped_word():
    words = {word for edition in EDITIONS.values() for word in edition.chant}
    assert words == set(KNOWN_WORDS) == set(SHIPPED)


def test_it_learns_no_voice_and_no_word_that_it_is_measured_on():
    assert not {*TUNING_VOICES, *REPORT_VOICES} & set(synthesisers.KOKORO_VOICES)
    assert not any(voice.startswith("b") for voice in synthesisers.KOKORO_VOICES)
    assert not set().union(*MADE_UP.values()) & set(corpus.other_words())


def test_examples_mark_where_a_word_ends_and_a_network_learns_from_them(tmp_path, monkeypatch):
    """Every take is the same beep of 0.4 s, whatever it is called."""
    (voices := tmp_path / "voices").mkdir()
    for label in (*examples.vocabulary()[:90], corpus.TALK, corpus.MENTION, corpus.LAUGH):
        np.save(voices / f"{label}-kokoro-0.npy", np.sin(np.arange(6400) / 5))
    monkeypatch.setattr(examples, "SCENES_A_FILE", 2)
    monkeypatch.setattr(network, "BATCH", 8)
    examples.write_examples(voices, tmp_path, [1])
    example = np.load(tmp_path / "lessons-1.npz")
    ends = example["ended"] == 1
    assert ends.any() and (example["labels"][ends] >= 0).all()
    assert 0.15 < np.median(example["seconds"][ends]) < 0.6
    assert (example["seconds"] <= STEP_TIMES + 0.03)[ends].all()

    torch.manual_seed(0)
    learner = network.KeywordNetwork(torch.from_numpy(np.load(tmp_path / "scale.npy")))
    library = network.KeywordExamples([tmp_path / "lessons-1.npz"])

    def loss():
        return sum(network.keyword_round(learner, library, np.random.default_rng(0))).sum()

    before = loss()
    fit.fit(
        learner, lambda rng: network.keyword_round(learner, library, rng), 12, 0.02, tmp_path / "k"
    )
    assert loss() < 0.8 * before


def test_the_shipped_network_is_the_one_that_the_recipe_makes(tmp_path):
    shipped = network.KeywordNetwork(torch.ones(2, 1024))
    fit.load(shipped, NETWORK_FILE)
    features = torch.randn(1, 64, 1024)
    said = open_session(NETWORK_FILE).run(OUTPUTS, {"features": features.numpy()})
    for own, theirs in zip(shipped(features), said, strict=True):
        assert own.detach().numpy() == pytest.approx(theirs, abs=1e-3)
