import pickle

import numpy as np
import pytest

from models.runtime.torch_checkpoint import read_checkpoint


def test_tensors_are_read_by_name_even_if_they_share_a_storage(tmp_path):
    torch = pytest.importorskip("torch")
    whole = torch.arange(24.0).reshape(4, 6)
    state = {"rows": whole[1:3], "turned": whole.T, "other": -torch.ones(3)}
    path = tmp_path / "toy.pt"
    torch.save({"step": 7, "state": state}, path, _use_new_zipfile_serialization=False)
    saved = read_checkpoint(path)
    assert saved["step"] == 7
    np.testing.assert_equal(saved["state"], {name: each.numpy() for name, each in state.items()})


def test_a_checkpoint_that_names_other_code_is_refused(tmp_path):
    (path := tmp_path / "toy.pt").write_bytes(pickle.dumps(print))
    with pytest.raises(pickle.UnpicklingError, match=r"may not hold builtins\.print"):
        read_checkpoint(path)
