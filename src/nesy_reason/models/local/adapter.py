"""A LoRA adapter as PEFT saves it, at a scale of 1: a weight W becomes W + BA."""

from dataclasses import dataclass
from pathlib import Path

from nesy_reason.errors import ModelSetupError
from nesy_reason.models.local.checkpoint import Tensor, as_float, map_safetensors

_PEFT_PREFIX = "base_model.model."


@dataclass(frozen=True)
class Adapter:
    factors: dict[str, tuple[Tensor, Tensor]]
    """B and A, by the name of the weight that they change."""

    @classmethod
    def read(cls, path: Path, weights: dict[str, Tensor]) -> "Adapter":
        """Every tensor of the file must be a factor of one of `weights`."""
        try:
            unused = map_safetensors(path)
        except ModelSetupError:
            raise ModelSetupError(f"The adapter {path} is no whole safetensors file.") from None
        factors = {}
        for name, weight in weights.items():
            stem = _PEFT_PREFIX + name.removesuffix(".weight")
            b, a = (unused.get(f"{stem}.lora_{factor}.weight") for factor in "BA")
            if b is not None and a is not None and (len(b), a.shape[-1]) == weight.shape:
                factors[name] = unused.pop(f"{stem}.lora_B.weight"), a
                del unused[f"{stem}.lora_A.weight"]
        if unused:
            raise ModelSetupError(f"The adapter {path} does not fit the model, at {min(unused)}.")
        return cls(factors)

    def merged(self, name: str, weight: Tensor) -> Tensor:
        if name not in self.factors:
            return weight
        b, a = map(as_float, self.factors[name])
        merged: Tensor = as_float(weight) + b @ a
        return merged
