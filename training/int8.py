"""Multiply by a frozen matrix in 8 bits, which is over twice as fast on a CPU."""

import torch

_BLOCK = 32
_WEIGHT_STEPS = 63  # 7 bits: with 8, a processor that lacks VNNI overflows as it adds up
_ROW_STEPS = 127
_ZERO = 128
_USUAL_ROWS = 512


def _hadamard(size: int) -> torch.Tensor:
    if size == 1:
        return torch.ones(1, 1)
    return torch.kron(torch.tensor([[1.0, 1.0], [1.0, -1.0]]), _hadamard(size // 2)) / 2**0.5


_ROTATION = _hadamard(_BLOCK)


def _rotated(rows: torch.Tensor) -> torch.Tensor:
    """Spreads each outlier over its block. Rotating both factors keeps their product."""
    return (rows.reshape(-1, _BLOCK) @ _ROTATION).view(-1, rows.shape[-1])


def _scales(rows: torch.Tensor, steps: int) -> torch.Tensor:
    return rows.abs().amax(dim=1, keepdim=True).clamp(min=1e-20) / steps


@torch.compile(dynamic=True)
def _as_bytes(rows: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    scales = _scales(rows, _ROW_STEPS)
    return (rows * (1 / scales) + (_ZERO + 0.5)).to(torch.uint8), scales


class Int8Matrix:
    """Calling it gives `rows @ weight.T`."""

    def __init__(self, weight: torch.Tensor) -> None:
        rotated = _rotated(weight)
        scales = _scales(rotated, _WEIGHT_STEPS)
        steps = (rotated / scales).round().to(torch.int8)
        packed = torch.ops.onednn.qlinear_prepack(steps, [_USUAL_ROWS, weight.shape[1]])
        self._weight = packed, scales.flatten(), torch.zeros(len(scales), dtype=torch.long)

    def __call__(self, rows: torch.Tensor) -> torch.Tensor:
        quantised, scales = _as_bytes(_rotated(rows.detach()))
        product = torch.ops.onednn.qlinear_pointwise(
            quantised, 1.0, _ZERO, *self._weight, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return product.mul_(scales)
