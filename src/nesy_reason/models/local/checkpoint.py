"""Read a folder that Transformers saved: its shape and its tensors.

Whatever llama.cpp would compute in another way than Transformers does is refused by name.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nesy_reason.errors import ModelSetupError

Tensor = NDArray[Any]

WEIGHTS = "model.safetensors"
SHARD_INDEX = "model.safetensors.index.json"
_STORAGE = {"BF16": np.uint16, "F16": np.float16, "F32": np.float32}
_NO_ROPE_INTERVAL = 4  # llama.cpp leaves every fourth layer of SmolLM3 unrotated, whatever is saved
_DEFAULT_ROPE_THETA = {"llama": 10_000.0, "smollm3": 2_000_000.0}


def refusal(cause: str) -> ModelSetupError:
    return ModelSetupError(
        f"Cannot convert this checkpoint: {cause}. Only SmolLM2, SmolLM3 and plain Llama shapes "
        "convert. Pass a GGUF file or repository to local: instead."
    )


def load_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except FileNotFoundError:
        raise refusal(f"it has no {path.name}") from None
    except ValueError as problem:
        raise refusal(f"{path.name} is not JSON ({problem})") from None


@dataclass(frozen=True)
class Shape:
    """What `config.json` says of the network, with Transformers' defaults filled in."""

    model_type: str
    layers: int
    width: int
    feed_forward: int
    heads: int
    key_value_heads: int
    head_dim: int
    context: int
    vocabulary: int
    rope_theta: float
    norm_epsilon: float
    tied_embeddings: bool

    def tensor_shapes(self) -> dict[str, tuple[int, ...]]:
        """Each tensor that the network needs."""
        queries, keys = self.heads * self.head_dim, self.key_value_heads * self.head_dim
        in_each_layer = {
            "input_layernorm": (self.width,),
            "post_attention_layernorm": (self.width,),
            "self_attn.q_proj": (queries, self.width),
            "self_attn.k_proj": (keys, self.width),
            "self_attn.v_proj": (keys, self.width),
            "self_attn.o_proj": (self.width, queries),
            "mlp.gate_proj": (self.feed_forward, self.width),
            "mlp.up_proj": (self.feed_forward, self.width),
            "mlp.down_proj": (self.width, self.feed_forward),
        }
        shapes: dict[str, tuple[int, ...]] = {
            "model.embed_tokens.weight": (self.vocabulary, self.width),
            "model.norm.weight": (self.width,),
        }
        for layer in range(self.layers):
            for part, shape in in_each_layer.items():
                shapes[f"model.layers.{layer}.{part}.weight"] = shape
        if not self.tied_embeddings:
            shapes["lm_head.weight"] = (self.vocabulary, self.width)
        return shapes


def read_shape(folder: Path) -> Shape:
    config = load_json(folder / "config.json")
    model_type = config.get("model_type")
    if model_type not in _DEFAULT_ROPE_THETA:
        raise refusal(f"its model_type is {model_type!r}")
    # Transformers 5 gathers in `rope_parameters` what 4 kept in `rope_scaling` and at the top.
    config |= (config.get("rope_parameters") or {}) | (config.get("rope_scaling") or {})
    _require_plain(config)
    try:
        heads = config["num_attention_heads"]
        shape = Shape(
            model_type=model_type,
            layers=config["num_hidden_layers"],
            width=config["hidden_size"],
            feed_forward=config["intermediate_size"],
            heads=heads,
            key_value_heads=config.get("num_key_value_heads") or heads,
            head_dim=config.get("head_dim") or config["hidden_size"] // heads,
            context=config["max_position_embeddings"],
            vocabulary=config["vocab_size"],
            rope_theta=float(config.get("rope_theta") or _DEFAULT_ROPE_THETA[model_type]),
            norm_epsilon=config["rms_norm_eps"],
            tied_embeddings=config.get("tie_word_embeddings", True),  # 4 saves it only if false
        )
    except KeyError as missing:
        raise refusal(f"config.json has no {missing}") from None
    if model_type == "smollm3":
        _require_smollm3_layers(config, shape.layers)
    return shape


def _require_plain(config: dict[str, Any]) -> None:
    plain_values = {
        "rope_type": "default",
        "type": "default",  # the older name of rope_type
        "full_attention": None,  # rope parameters that differ from layer to layer
        "partial_rotary_factor": 1,
        "rope_interleaved": False,
        "hidden_act": "silu",
        "use_sliding_window": False,
        "quantization_config": None,
        "auto_map": None,  # the repository's own code computes the network
    }
    for key, plain in plain_values.items():
        if config.get(key) not in (None, plain):
            name = "rope_type" if key == "type" else key
            raise refusal(f"its {name} is {config[key]!r}")
    if other_layers := set(config.get("layer_types") or []) - {"full_attention"}:
        raise refusal(f"its layer_types hold {min(other_layers)!r}")


def _require_smollm3_layers(config: dict[str, Any], layers: int) -> None:
    def rotated(interval: int) -> list[int]:
        return [int((layer + 1) % interval != 0) for layer in range(layers)]

    interval = config.get("no_rope_layer_interval", _NO_ROPE_INTERVAL)
    saved = config.get("no_rope_layers") or rotated(interval)
    if saved[:layers] != rotated(_NO_ROPE_INTERVAL):
        raise refusal("its no_rope_layers are not every fourth layer")
    for key in ("attention_bias", "mlp_bias"):
        if config.get(key):
            raise refusal(f"its {key} is True")


def weight_files(folder: Path) -> list[str]:
    """The files that Transformers would load, whatever else lies beside them."""
    if (folder / WEIGHTS).exists() or not (folder / SHARD_INDEX).exists():
        return [WEIGHTS]
    return sorted(set(load_json(folder / SHARD_INDEX)["weight_map"].values()))


def read_tensors(folder: Path, shape: Shape) -> dict[str, Tensor]:
    """Every tensor, mapped from its file as it is stored."""
    tensors: dict[str, Tensor] = {}
    for name in weight_files(folder):
        tensors |= map_safetensors(folder / name)
    for name, expected in shape.tensor_shapes().items():
        if name not in tensors:
            raise refusal(f"the tensor {name} is missing")
        if tensors[name].shape != expected:
            raise refusal(f"{name} has the shape {tensors[name].shape}, not {expected}")
    # Older versions saved the rope's frequencies, which follow from the shape.
    return {name: stored for name, stored in tensors.items() if not name.endswith(".inv_freq")}


def map_safetensors(path: Path) -> dict[str, Tensor]:
    try:
        with path.open("rb") as file:
            header_size = int.from_bytes(file.read(8), "little")
            header = json.loads(file.read(min(header_size, path.stat().st_size)))
        header.pop("__metadata__", None)
        tensors: dict[str, Tensor] = {}
        for name, entry in header.items():
            if entry["dtype"] not in _STORAGE:
                raise refusal(f"{name} is stored as {entry['dtype']}")
            offset = 8 + header_size + entry["data_offsets"][0]
            tensors[name] = np.memmap(
                path, _STORAGE[entry["dtype"]], "r", offset, tuple(entry["shape"])
            )
    except FileNotFoundError:
        raise refusal(f"it has no {path.name}") from None
    except ValueError:
        raise refusal(f"{path.name} is cut short, or is no safetensors file") from None
    return tensors


def as_float(stored: Tensor) -> Tensor:
    if stored.dtype == np.uint16:  # bfloat16 is the top half of a float32
        return (np.asarray(stored, np.uint32) << 16).view(np.float32)
    return np.asarray(stored, np.float32)
