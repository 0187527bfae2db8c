"""The base model with LoRA factors, written out for speed on a CPU.

Weights that read the same input are joined, and the steps between them are compiled.
"""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from int8 import Int8Matrix
from safetensors.torch import load_file
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention, silu

RANK = 12
FIRST_TUNED_BLOCK = 8  # no gradient flows through the blocks below, which saves an eighth

Multiply = Callable[[Tensor], Tensor]


class Frozen:
    """A weight, ready for the forward and the backward pass."""

    def __init__(self, weight: Tensor, *, is_exact: bool) -> None:
        self.forward: Multiply = weight.T.__rmatmul__ if is_exact else Int8Matrix(weight)
        self.backward: Multiply = weight.__rmatmul__ if is_exact else Int8Matrix(weight.T)


class _Product(torch.autograd.Function):
    """`rows @ (W + BA).T`, or `rows @ W.T` with no factors."""

    @staticmethod
    def forward(context: Any, rows: Tensor, frozen: Frozen, *factors: Tensor) -> Tensor:
        context.frozen = frozen
        product = frozen.forward(rows)
        if not factors:
            return product
        a, b = factors
        narrow = rows @ a.T
        context.save_for_backward(rows, narrow, a, b)
        return product.addmm_(narrow, b.T)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> Any:
        of_rows = context.frozen.backward(gradient)
        if not context.saved_tensors:
            return of_rows, None
        rows, narrow, a, b = context.saved_tensors
        of_narrow = gradient @ b
        return of_rows.addmm_(of_narrow, a), None, of_narrow.T @ rows, (narrow.T @ gradient).T


@torch.compile(dynamic=True)
def _normalised(rows: Tensor, gain: Tensor, epsilon: float) -> Tensor:
    return rows * (rows.square().mean(-1, keepdim=True) + epsilon).rsqrt() * gain


@torch.compile(dynamic=True)
def _gated(gate_and_up: Tensor) -> Tensor:
    gate, up = gate_and_up.chunk(2, dim=-1)
    return silu(gate) * up


@torch.compile(dynamic=True)
def _turned(heads: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
    """The rotary encoding of position."""
    first, second = heads.chunk(2, dim=-1)
    return torch.cat([first * cos - second * sin, second * cos + first * sin], dim=-1)


class Network:
    """`adapter` holds the tuned factors, under the names that PEFT gives them."""

    def __init__(self, folder: Path, *, is_exact: bool) -> None:
        self.adapter: dict[str, Tensor] = {}
        self._config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        self._weights = load_file(folder / "model.safetensors")
        self._is_exact = is_exact
        self._embedding = self._weights["model.embed_tokens.weight"].float()
        self._head = Frozen(self._embedding, is_exact=is_exact)
        self._last_norm = self._norm("model.norm")
        self._blocks = [self._block(index) for index in range(self._config["num_hidden_layers"])]

    def logits(self, stories: Sequence[Sequence[int]], wanted: Tensor) -> Tensor:
        """The stories go in as one row, with no padding. `wanted` are places in that row."""
        lengths = [len(story) for story in stories]
        rows = self._embedding[torch.tensor([token for story in stories for token in story])]
        attend = self._attention(lengths)
        for block in self._blocks:
            rows = block(rows, attend)
        return _Product.apply(self._last_norm(rows[wanted]), self._head)

    def _block(self, index: int) -> Callable[[Tensor, Multiply], Tensor]:
        def linear(*names: str) -> Multiply:
            stems = [f"model.layers.{index}.{name}_proj" for name in names]
            return self._linear(stems, is_tuned=index >= FIRST_TUNED_BLOCK)

        first_norm = self._norm(f"model.layers.{index}.input_layernorm")
        second_norm = self._norm(f"model.layers.{index}.post_attention_layernorm")
        heads, output = linear("self_attn.q", "self_attn.k", "self_attn.v"), linear("self_attn.o")
        gate_and_up, down = linear("mlp.gate", "mlp.up"), linear("mlp.down")

        def block(rows: Tensor, attend: Multiply) -> Tensor:
            rows = rows + output(attend(heads(first_norm(rows))))
            return rows + down(_gated(gate_and_up(second_norm(rows))))

        return block

    def _norm(self, stem: str) -> Multiply:
        gain = self._weights[f"{stem}.weight"].float()
        return lambda rows: _normalised(rows, gain, self._config["rms_norm_eps"])

    def _linear(self, stems: list[str], *, is_tuned: bool) -> Multiply:
        weights = [self._weights[f"{stem}.weight"].float() for stem in stems]
        frozen = Frozen(torch.cat(weights), is_exact=self._is_exact)
        if not is_tuned:
            return lambda rows: _Product.apply(rows, frozen)
        a, b = zip(*map(self._new_factors, stems, weights), strict=True)
        # Joining copies the factors, so another thread may update them during this pass.
        return lambda rows: _Product.apply(rows, frozen, torch.cat(a), torch.block_diag(*b))

    def _new_factors(self, stem: str, weight: Tensor) -> tuple[Tensor, Tensor]:
        outputs, inputs = weight.shape
        a = torch.empty(RANK, inputs).uniform_(-(inputs**-0.5), inputs**-0.5).requires_grad_()
        b = torch.zeros(outputs, RANK, requires_grad=True)
        self.adapter[f"base_model.model.{stem}.lora_A.weight"] = a
        self.adapter[f"base_model.model.{stem}.lora_B.weight"] = b
        return a, b

    def _attention(self, lengths: list[int]) -> Multiply:
        """Within each story, at a third of the cost of masking the whole row."""
        asking, shared = self._config["num_attention_heads"], self._config["num_key_value_heads"]
        width = self._config["hidden_size"] // asking
        speeds = self._config["rope_theta"] ** (-torch.arange(0, width, 2) / width)
        angles = torch.cat([torch.arange(length) for length in lengths])[:, None, None] * speeds
        cos, sin = angles.cos(), angles.sin()

        def attend(joined: Tensor) -> Tensor:
            placed, values = joined.view(len(joined), -1, width).split([asking + shared, shared], 1)
            queries, keys = _turned(placed, cos, sin).split([asking, shared], 1)
            by_story = (part.split(lengths) for part in (queries, keys, values))
            return torch.cat(list(map(_attended, *by_story))).flatten(1)

        return attend


def _attended(*parts: Tensor) -> Tensor:
    heads_first = (part.transpose(0, 1)[None] for part in parts)
    attended = scaled_dot_product_attention(*heads_first, is_causal=True, enable_gqa=True)
    return attended[0].transpose(0, 1)
