"""Merging a LoRA adapter, which needs no PyTorch."""

import json

import numpy as np
import pytest

from nesy_reason import ModelSetupError, Request, UsageError
from nesy_reason.models import get_model
from nesy_reason.models.local import checkpoint, tuned
from nesy_reason.models.local.adapter import Adapter

WEIGHTS = {"model.up.weight": np.ones((3, 2), np.float32), "model.norm.weight": np.ones(2)}
B, A = [[1], [2], [3]], [[0.5, -1]]


def saved(path, **factors):
    header, data = {}, b""
    for factor, rows in factors.items():
        stored = np.array(rows, np.float16)
        place = {"shape": stored.shape, "data_offsets": [len(data), len(data) + stored.nbytes]}
        header[f"base_model.model.model.up.lora_{factor}.weight"] = {"dtype": "F16", **place}
        data += stored.tobytes()
    text = json.dumps(header).encode()
    path.write_bytes(len(text).to_bytes(8, "little") + text + data)
    return path


def test_the_product_of_the_factors_is_added_to_their_weight_alone(tmp_path):
    adapter = Adapter.read(saved(tmp_path / "a", A=A, B=B), WEIGHTS)
    merged = {name: adapter.merged(name, weight).tolist() for name, weight in WEIGHTS.items()}
    assert merged == {
        "model.up.weight": [[1.5, 0], [2, -1], [2.5, -2]],
        "model.norm.weight": [1, 1],
    }


@pytest.mark.parametrize("factors", [{"A": A}, {"A": A, "B": B[:2]}, {"A": A, "B": B, "C": B}])
def test_an_adapter_for_another_model_is_refused(tmp_path, factors):
    with pytest.raises(ModelSetupError, match="does not fit"):
        Adapter.read(saved(tmp_path / "a", **factors), WEIGHTS)


def test_replies_are_cached_by_the_content_of_the_adapter(tmp_path):
    def key(name, b):
        return get_model("local:small", {"adapter": saved(tmp_path / name, A=A, B=b)}).cache_key()

    assert key("one", B) == key("copy", B) != key("other", B[::-1])
    with pytest.raises(ModelSetupError, match="Cannot open"):
        get_model("local:small", {"adapter": tmp_path / "absent"}).cache_key()


def test_the_tuned_model_does_not_chat():
    with pytest.raises(UsageError, match="only translates"):
        get_model("local:small").generate(Request([{"role": "user", "content": "Hello"}]))


def test_the_shipped_adapter_fits_its_base():
    shape = checkpoint.Shape("llama", 32, 960, 2560, 15, 5, 64, 8192, 49152, 1e5, 1e-5, True)
    base = {name: np.broadcast_to(0.0, size) for name, size in shape.tensor_shapes().items()}
    assert len(Adapter.read(tuned.ADAPTER, base).factors) == 24 * 7
