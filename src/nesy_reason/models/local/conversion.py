"""Convert a Llama-shaped safetensors checkpoint to GGUF, without PyTorch."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

from nesy_reason.errors import ModelError

Tensor = NDArray[Any]

_ARCHITECTURES = {"llama": gguf.MODEL_ARCH.LLAMA, "smollm3": gguf.MODEL_ARCH.SMOLLM3}
_STORAGE = {"BF16": np.uint16, "F16": np.float16, "F32": np.float32}
_SMALL_MODEL_BYTES = 2**30  # below this, four bits cost too much accuracy and save little

# SmolLM3's own template prints today's date, which would void the saved prompt prefix every
# night, and spends four tokens a turn on an empty thought. This one writes that empty thought
# (which turns thinking off) only where no grammar does the same job.
_SMOLLM3_TEMPLATE = (
    "{% for message in messages %}"
    "{{ '<|im_start|>' + message.role + '\\n' + message.content + '<|im_end|>\\n' }}"
    "{% endfor %}{% if add_generation_prompt %}{{ '<|im_start|>assistant\\n' }}"
    "{% if not held %}{{ '<think>\\n\\n</think>\\n' }}{% endif %}{% endif %}"
)


def convert(source: Path, target: Path, progress: Callable[[int, int], None]) -> None:
    """Write the checkpoint in folder `source` to `target`, reporting tensors done and in all."""
    config = _load(source / "config.json")
    check_supported(config)
    architecture = _ARCHITECTURES[config["model_type"]]
    writer = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[architecture])
    try:
        _add_shape(writer, config)
        _add_tokenizer(writer, source, config)
        tensors = list(_stored_tensors(source))
        small = sum(stored.nbytes for _, stored in tensors) < _SMALL_MODEL_BYTES
        names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
        for done, (name, stored) in enumerate(tensors, 1):
            gguf_name = names.get_name(name, try_suffixes=(".weight", ".bias"))
            if gguf_name is None:
                raise ModelError(f"Cannot convert the tensor {name}. Use a GGUF file instead.")
            _add_tensor(writer, gguf_name, stored, config, small)
            progress(done, len(tensors))
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
    finally:
        writer.close()


def check_supported(config: dict[str, Any]) -> None:
    """Refuse a checkpoint that this converter would get wrong."""
    if config.get("model_type") not in _ARCHITECTURES or config.get("rope_scaling"):
        raise ModelError(
            f"Cannot convert this {config.get('model_type')} checkpoint: only SmolLM2, SmolLM3 and "
            "plain Llama shapes convert. Pass a GGUF file or repository to local: instead."
        )


def _load(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def _stored_tensors(source: Path) -> Iterator[tuple[str, Tensor]]:
    for path in sorted(source.glob("*.safetensors")):
        with path.open("rb") as file:
            size = int.from_bytes(file.read(8), "little")
            header = json.loads(file.read(size))
        header.pop("__metadata__", None)
        for name, entry in header.items():
            offset, shape = 8 + size + entry["data_offsets"][0], tuple(entry["shape"])
            yield name, np.memmap(path, _STORAGE[entry["dtype"]], "r", offset, shape)


def _as_float(stored: Tensor) -> Tensor:
    if stored.dtype == np.uint16:  # bfloat16 is the top half of a float32
        return (np.asarray(stored, np.uint32) << 16).view(np.float32)
    return np.asarray(stored, np.float32)


def _add_tensor(
    writer: gguf.GGUFWriter, name: str, stored: Tensor, config: dict[str, Any], small: bool
) -> None:
    for part, key in (("attn_q.", "num_attention_heads"), ("attn_k.", "num_key_value_heads")):
        if part in name:  # llama.cpp rotates neighbouring pairs; the checkpoint rotates halves
            halves = stored.reshape(config[key], 2, -1, *stored.shape[1:])
            stored = halves.swapaxes(1, 2).reshape(stored.shape)
    if stored.ndim == 1:
        writer.add_tensor(name, _as_float(stored))
        return
    precise = small or name in ("token_embd.weight", "output.weight")
    kind = gguf.GGMLQuantizationType.Q8_0 if precise else gguf.GGMLQuantizationType.Q4_0
    rows = range(0, len(stored), 4096)  # in slices, to keep peak memory low
    packed = [gguf.quants.quantize(_as_float(stored[row : row + 4096]), kind) for row in rows]
    writer.add_tensor(name, np.concatenate(packed), raw_dtype=kind)


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_rope_freq_base(float(config.get("rope_theta", 10000)))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)


def _add_tokenizer(writer: gguf.GGUFWriter, source: Path, config: dict[str, Any]) -> None:
    tokenizer, settings = _load(source / "tokenizer.json"), _load(source / "tokenizer_config.json")
    splitter = json.dumps(tokenizer["pre_tokenizer"])
    if "ByteLevel" not in splitter:
        raise ModelError("Cannot convert this tokenizer. Pass a GGUF file to local: instead.")
    tokens = [f"[PAD{index}]" for index in range(config["vocab_size"])]
    kinds = [gguf.TokenType.UNUSED] * len(tokens)
    for token, index in tokenizer["model"]["vocab"].items():
        tokens[index], kinds[index] = token, gguf.TokenType.NORMAL
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]], kinds[added["id"]] = added["content"], kind
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm" if '"Digits"' in splitter else "smaug-bpe")
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(tokens.index(settings["eos_token"]))
    writer.add_add_bos_token(False)
    if config["model_type"] == "smollm3":
        writer.add_chat_template(_SMOLLM3_TEMPLATE)
    elif template := settings.get("chat_template"):
        writer.add_chat_template(template)
