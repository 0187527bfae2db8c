"""Tune the small translator with LoRA: `python training/train.py OUT --minutes 120`.

Run it again with the same OUT to resume from the last checkpoint, with more data if you like.
"""

import argparse
import random
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import peft
import torch
import transformers
from peft.helpers import disable_input_dtype_casting
from safetensors.torch import save_file
from stories import DATA, Story, read_stories, vary
from torch.nn.functional import cross_entropy, scaled_dot_product_attention

from nesy_reason.models.local.tuned import BASE, REVISION
from nesy_reason.translation.tuned import notation

RANK = 12
TUNED_LAYERS = range(8, 32)  # no gradient flows through the layers below, which saves an eighth
TUNED_WEIGHTS = ["q_proj", "k_proj", "v_proj", "o_proj", "gate_proj", "up_proj", "down_proj"]
PEAK_RATE = 1.2e-3
WARM_UP_STEPS = 15
TOKENS_A_STEP = 300
SECONDS_BETWEEN_CHECKPOINTS = 120

Tokens = list[tuple[int, bool]]
"""A story's tokens, each with whether the model must learn to write it."""


@dataclass
class Progress:
    steps: int = 0
    tokens: int = 0
    seconds: float = 0.0
    seen: dict[str, int] = field(default_factory=dict, repr=False)
    """How often each story has been used, by its place."""


def tokens_of(story: Story, tokenizer: Any) -> Tokens:
    lines = [(pair, False, []) for pair in story.premises]
    tokens: Tokens = []
    for pair, is_question, assumptions in [*lines, (story.question, True, story.assumptions)]:
        cue = notation.cue(pair.sentence, is_question=is_question)
        completion = notation.completion(pair.formula, assumptions)
        tokens += [(token, False) for token in tokenizer.encode(cue)]
        tokens += [(token, True) for token in tokenizer.encode(completion)]
    return tokens


def passes_over(stories: list[Story], seen: dict[str, int], seed: int) -> Iterator[Story]:
    """The stories without end, the least used first. One that comes again is varied."""
    chance = random.Random(seed)
    while True:
        shuffled = chance.sample(stories, len(stories))
        for story in sorted(shuffled, key=lambda story: seen.get(story.place, 0)):
            seen[story.place] = seen.get(story.place, 0) + 1
            yield story if seen[story.place] == 1 else vary(story, chance)


def next_batch(stories: Iterator[Story], tokenizer: Any) -> list[Tokens]:
    batch: list[Tokens] = []
    while sum(map(len, batch)) < TOKENS_A_STEP:
        batch.append(tokens_of(next(stories), tokenizer))
    return batch


def attend_by_story(
    module: Any, *heads: torch.Tensor, lengths: list[int], **_: Any
) -> tuple[torch.Tensor, None]:
    """Attention within each story of a row, at a third of the cost of masking the whole row."""
    stories = zip(*(part.split(lengths, dim=2) for part in heads[:3]), strict=True)
    attended = [
        scaled_dot_product_attention(query, key, value, is_causal=True, enable_gqa=True)
        for query, key, value in stories
    ]
    return torch.cat(attended, dim=2).transpose(1, 2), None


def loss_of(model: Any, batch: list[Tokens]) -> torch.Tensor:
    """The stories go in as one row, with no padding."""
    ids = torch.tensor([token for story in batch for token, _ in story])
    learned = torch.tensor([is_learned for story in batch for _, is_learned in story])
    positions = torch.cat([torch.arange(len(story)) for story in batch])
    targets = learned.nonzero().flatten()
    with disable_input_dtype_casting(model):
        output = model(
            input_ids=ids[None],
            position_ids=positions[None],
            lengths=[len(story) for story in batch],
            logits_to_keep=targets - 1,
            use_cache=False,
        )
    return cross_entropy(output.logits[0].float(), ids[targets])


def load_model(dtype: str) -> Any:
    transformers.AttentionInterface.register("by_story", attend_by_story)
    base = transformers.AutoModelForCausalLM.from_pretrained(
        BASE, revision=REVISION, dtype=dtype, attn_implementation="by_story"
    )
    config = peft.LoraConfig(
        r=RANK,
        lora_alpha=RANK,  # a scale of 1, so that the merged weight is W + BA
        target_modules=TUNED_WEIGHTS,
        layers_to_transform=list(TUNED_LAYERS),
    )
    return peft.get_peft_model(base, config)


def learning_rate(progress: Progress, seconds: float) -> float:
    """It falls to zero with the clock, so a round ends on time on any machine."""
    warmth = min(1.0, (progress.steps + 1) / WARM_UP_STEPS)
    return PEAK_RATE * warmth * min(1.0, 1.4 * (1 - progress.seconds / seconds))


def save(folder: Path, model: Any, optimizer: torch.optim.Optimizer, progress: Progress) -> None:
    adapter = peft.get_peft_model_state_dict(model)
    state = {"adapter": adapter, "optimizer": optimizer.state_dict(), "progress": asdict(progress)}
    torch.save(state, folder / "checkpoint.partial")
    (folder / "checkpoint.partial").replace(folder / "checkpoint.pt")
    halved = {name: weight.half() for name, weight in adapter.items()}
    save_file(halved, folder / "adapter.safetensors")


def resume(folder: Path, model: Any, optimizer: torch.optim.Optimizer) -> Progress:
    if not (folder / "checkpoint.pt").exists():
        return Progress()
    state = torch.load(folder / "checkpoint.pt")
    peft.set_peft_model_state_dict(model, state["adapter"])
    optimizer.load_state_dict(state["optimizer"])
    return Progress(**state["progress"])


def train(options: argparse.Namespace) -> None:
    torch.manual_seed(options.seed)
    torch.set_num_threads(options.threads)
    written = list(read_stories(options.data))
    tokenizer = transformers.AutoTokenizer.from_pretrained(BASE, revision=REVISION)
    model = load_model(options.dtype)
    tuned = [weight for weight in model.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(tuned, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
    options.out.mkdir(parents=True, exist_ok=True)
    progress = resume(options.out, model, optimizer)
    stories = passes_over(written, progress.seen, options.seed)
    started, saved_at = time.monotonic() - progress.seconds, progress.seconds
    while progress.seconds < options.minutes * 60:
        batch = next_batch(stories, tokenizer)
        optimizer.param_groups[0]["lr"] = learning_rate(progress, options.minutes * 60)
        with torch.autocast("cpu", enabled=options.dtype == "bfloat16"):
            loss = loss_of(model, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(tuned, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        progress.steps += 1
        progress.tokens += sum(map(len, batch))
        progress.seconds = time.monotonic() - started
        print(f"{progress} cpu={time.process_time():.1f} loss={loss.item():.3f}", flush=True)
        if progress.seconds - saved_at > SECONDS_BETWEEN_CHECKPOINTS:
            save(options.out, model, optimizer, progress)
            saved_at = progress.seconds
    save(options.out, model, optimizer, progress)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="folder for the checkpoint and the adapter")
    parser.add_argument("--data", type=Path, nargs="+", default=sorted(DATA.glob("*.txt")))
    parser.add_argument("--minutes", type=float, default=120, help="length of the whole round")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    parser.add_argument("--dtype", choices=["bfloat16", "float32"], default="bfloat16")
    parser.add_argument("--seed", type=int, default=0)
    train(parser.parse_args())
