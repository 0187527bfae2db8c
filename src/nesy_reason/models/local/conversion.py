"""Convert a Llama-shaped safetensors checkpoint to GGUF, without PyTorch."""

from collections.abc import Callable
from pathlib import Path

import gguf
import numpy as np

from nesy_reason.models.local import checkpoint
from nesy_reason.models.local.adapter import Adapter
from nesy_reason.models.local.checkpoint import Shape, Tensor, as_float
from nesy_reason.models.local.tokenizer import add_tokenizer

_ARCHITECTURES = {"llama": gguf.MODEL_ARCH.LLAMA, "smollm3": gguf.MODEL_ARCH.SMOLLM3}
_SMALL_MODEL_BYTES = 2**30  # below this, four bits cost too much accuracy and save little
_BLOCK = 32  # weights that are quantised together
_ROWS_AT_ONCE = 4096  # keeps peak memory low


def convert(
    source: Path, target: Path, progress: Callable[[int, int], None], adapter: Path | None = None
) -> None:
    """Write the checkpoint in folder `source` to `target`, reporting tensors done and in all."""
    shape = checkpoint.read_shape(source)
    architecture = _ARCHITECTURES[shape.model_type]
    writer = gguf.GGUFWriter(target, gguf.MODEL_ARCH_NAMES[architecture])
    try:
        _add_shape(writer, shape)
        add_tokenizer(writer, source, shape)
        tensors = checkpoint.read_tensors(source, shape)
        tuning = Adapter.read(adapter, tensors) if adapter else Adapter({})
        small = sum(stored.nbytes for stored in tensors.values()) < _SMALL_MODEL_BYTES
        names = gguf.get_tensor_name_map(architecture, shape.layers)
        for done, (name, stored) in enumerate(tensors.items(), 1):
            gguf_name = names.get_name(name, try_suffixes=(".weight", ".bias"))
            if gguf_name is None:
                raise checkpoint.refusal(f"the tensor {name} has no place in its architecture")
            _add_tensor(writer, gguf_name, tuning.merged(name, stored), shape, small)
            progress(done, len(tensors))
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
    finally:
        writer.close()


def _add_tensor(
    writer: gguf.GGUFWriter, name: str, stored: Tensor, shape: Shape, small: bool
) -> None:
    for part, heads in (("attn_q.", shape.heads), ("attn_k.", shape.key_value_heads)):
        if part in name:  # llama.cpp rotates neighbouring pairs; the checkpoint rotates halves
            halves = stored.reshape(heads, 2, -1, *stored.shape[1:])
            stored = halves.swapaxes(1, 2).reshape(stored.shape)
    if stored.ndim == 1 or stored.shape[-1] % _BLOCK:
        writer.add_tensor(name, as_float(stored))
        return
    precise = small or name in ("token_embd.weight", "output.weight")
    kind = gguf.GGMLQuantizationType.Q8_0 if precise else gguf.GGMLQuantizationType.Q4_0
    packed = [
        gguf.quants.quantize(as_float(stored[row : row + _ROWS_AT_ONCE]), kind)
        for row in range(0, len(stored), _ROWS_AT_ONCE)
    ]
    writer.add_tensor(name, np.concatenate(packed), raw_dtype=kind)


def _add_shape(writer: gguf.GGUFWriter, shape: Shape) -> None:
    writer.add_context_length(shape.context)
    writer.add_embedding_length(shape.width)
    writer.add_block_count(shape.layers)
    writer.add_feed_forward_length(shape.feed_forward)
    writer.add_head_count(shape.heads)
    writer.add_head_count_kv(shape.key_value_heads)
    writer.add_key_length(shape.head_dim)
    writer.add_value_length(shape.head_dim)
    writer.add_rope_dimension_count(shape.head_dim)
    writer.add_rope_freq_base(shape.rope_theta)
    writer.add_layer_norm_rms_eps(shape.norm_epsilon)
    writer.add_vocab_size(shape.vocabulary)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
