"""Tune the small translator with LoRA: `python training/train.py OUT --minutes 120`.

Run it again with the same OUT to resume from the last checkpoint, with more data if you like.
"""

import argparse
import random
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from network import Network
from safetensors.torch import load_file, save_file
from stories import DATA, Story, read_stories, vary
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import cross_entropy

from nesy_reason.models.local.tuned import BASE, REVISION
from nesy_reason.translation.tuned import notation

PEAK_RATE = 1.1e-3
WARM_UP_STEPS = 30
TOKENS_A_STEP = 480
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


def tokens_of(story: Story, tokenizer: Tokenizer) -> Tokens:
    lines = [(pair, False, []) for pair in story.premises]
    document = notation.OPENING
    tokens = [(token, False) for token in tokenizer.encode(document).ids]
    for pair, is_question, assumptions in [*lines, (story.question, True, story.assumptions)]:
        cue = notation.cue(pair.sentence, is_question=is_question)
        completion = notation.completion(pair.formula, assumptions, document + cue)
        document += cue + completion
        tokens += [(token, False) for token in tokenizer.encode(cue).ids]
        tokens += [(token, True) for token in tokenizer.encode(completion).ids]
    return tokens


def passes_over(stories: list[Story], seen: dict[str, int], seed: int) -> Iterator[Story]:
    """The stories without end, the least used first. One that comes again is varied."""
    chance = random.Random(seed)
    while True:
        fewest = min(seen.get(story.place, 0) for story in stories)
        due = [story for story in stories if seen.get(story.place, 0) == fewest]
        for story in chance.sample(due, len(due)):
            seen[story.place] = seen.get(story.place, 0) + 1
            yield story if seen[story.place] == 1 else vary(story, chance)


def loss_of(network: Network, batch: list[Tokens]) -> Tensor:
    ids = torch.tensor([token for story in batch for token, _ in story])
    learned = torch.tensor([is_learned for story in batch for _, is_learned in story])
    targets = learned.nonzero().flatten()
    logits = network.logits([[token for token, _ in story] for story in batch], targets - 1)
    return cross_entropy(logits, ids[targets])


class Round:
    """Each thread takes steps by itself, so a busy core costs no more than its share."""

    def __init__(self, options: argparse.Namespace) -> None:
        written = list(read_stories(options.data))
        patterns = ["config.json", "tokenizer.json", "model.safetensors"]
        base = Path(snapshot_download(BASE, revision=REVISION, allow_patterns=patterns))
        self.folder, self.seconds = options.out, options.minutes * 60
        self.tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
        self.network = Network(base, is_exact=options.float32)
        self.tuned = list(self.network.adapter.values())
        self.optimizer = torch.optim.AdamW(
            self.tuned, betas=(0.9, 0.99), weight_decay=0.0, fused=True
        )
        self.progress = Progress()
        if (self.folder / "checkpoint.pt").exists():
            self._resume()
        elif options.start:
            self._set_adapter(load_file(options.start))
        self.stories = passes_over(written, self.progress.seen, options.seed)
        self.lock, self.stopped = threading.Lock(), threading.Event()
        self.started = time.monotonic() - self.progress.seconds
        self.saved_at = self.progress.seconds

    def run(self, threads: int) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        self._step()  # alone, because it compiles
        pool = ThreadPoolExecutor(threads)
        try:
            for worker in [pool.submit(self._work) for _ in range(threads)]:
                worker.result()
        finally:  # also after Ctrl-C
            self.stopped.set()
            pool.shutdown()
            self._save()

    def _work(self) -> None:
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        while self.progress.seconds < self.seconds and not self.stopped.is_set():
            self._step()

    def _step(self) -> None:
        batch: list[Tokens] = []
        with self.lock:
            while sum(map(len, batch)) < TOKENS_A_STEP:
                batch.append(tokens_of(next(self.stories), self.tokenizer))
        loss = loss_of(self.network, batch)
        gradients = torch.autograd.grad(loss, self.tuned)
        with self.lock:
            self._update(gradients)
            self.progress.steps += 1
            self.progress.tokens += sum(map(len, batch))
            self.progress.seconds = time.monotonic() - self.started
            print(f"{self.progress} loss={loss.item():.3f}", flush=True)
            if self.progress.seconds - self.saved_at > SECONDS_BETWEEN_CHECKPOINTS:
                self._save()

    def _update(self, gradients: Sequence[Tensor]) -> None:
        """The rate falls to zero with the clock, so a round ends on time on any machine."""
        warmth = min(1.0, (self.progress.steps + 1) / WARM_UP_STEPS)
        time_left = max(0.0, 1 - self.progress.seconds / self.seconds)
        self.optimizer.param_groups[0]["lr"] = PEAK_RATE * warmth * min(1.0, 1.25 * time_left)
        for factor, gradient in zip(self.tuned, gradients, strict=True):
            factor.grad = gradient.contiguous()
        torch.nn.utils.clip_grad_norm_(self.tuned, 1.0)
        self.optimizer.step()

    def _set_adapter(self, adapter: dict[str, Tensor]) -> None:
        with torch.no_grad():
            for name, factor in self.network.adapter.items():
                factor.copy_(adapter[name])

    def _resume(self) -> None:
        state = torch.load(self.folder / "checkpoint.pt")
        self._set_adapter(state["adapter"])
        self.optimizer.load_state_dict(state["optimizer"])
        self.progress = Progress(**state["progress"])

    def _save(self) -> None:
        adapter = {name: factor.detach() for name, factor in self.network.adapter.items()}
        optimizer, progress = self.optimizer.state_dict(), asdict(self.progress)
        partial = self.folder / "checkpoint.partial"
        torch.save({"adapter": adapter, "optimizer": optimizer, "progress": progress}, partial)
        partial.replace(self.folder / "checkpoint.pt")
        halved = {name: factor.half() for name, factor in adapter.items()}
        save_file(halved, self.folder / "adapter.safetensors")
        self.saved_at = self.progress.seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="folder for the checkpoint and the adapter")
    parser.add_argument("--data", type=Path, nargs="+", default=sorted(DATA.glob("*.txt")))
    parser.add_argument("--start", type=Path, help="an adapter to go on from")
    parser.add_argument("--minutes", type=float, default=120, help="length of the whole round")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    parser.add_argument("--float32", action="store_true", help="exact, and half as fast")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    Round(options).run(options.threads)
