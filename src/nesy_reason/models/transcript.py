"""Every call to a model goes through here: cached, timed and kept."""

import time
from dataclasses import dataclass, field, replace
from pathlib import Path

from nesy_reason.core.evidence import Attempt, Usage
from nesy_reason.core.thinking import blank_thinking
from nesy_reason.models import cache, gate
from nesy_reason.models.base import REFUSAL, UNFINISHED, Model, Reply, Request
from nesy_reason.runtime import cancellation, progress


class TruncatedError(Exception):
    """There is no whole reply. It reaches users as the status `truncated`, with this `code`."""

    code = "truncated"


class RefusedError(TruncatedError):
    """The model declined, or a content filter withheld its reply."""

    code = "refused"


@dataclass
class Transcript:
    model: Model
    use_cache: bool = True
    attempts: list[Attempt] = field(default_factory=list)

    @property
    def usage(self) -> Usage:
        return sum((attempt.usage for attempt in self.attempts), Usage())

    def ask(self, purpose: str, request: Request) -> str:
        return self.reply(purpose, request).text

    def reply(self, purpose: str, request: Request) -> Reply:
        """The reply, with blank lines in place of any thinking."""
        cancellation.pause()
        reply = self._cached_or_new(request)
        progress.count_call()
        self.attempts.append(
            Attempt(
                purpose=purpose,
                messages=tuple(request.messages),
                reply=reply.text,
                stop_reason=reply.stop_reason,
                usage=reply.usage,
            )
        )
        if fault := _why_not_whole(reply):
            raise fault
        return replace(reply, text=blank_thinking(reply.text))

    def _cached_or_new(self, request: Request) -> Reply:
        path = cache.path_for(self.model, request) if self.use_cache else None
        if path and (stored := cache.load(path)):
            return stored
        with gate.turn():
            return self._generate(request, path)

    def _generate(self, request: Request, path: Path | None) -> Reply:
        start = time.perf_counter()
        reply = self.model.generate(request)
        usage = Usage.model_validate(reply.usage or {})
        spent = {"calls": 1, "seconds": usage.seconds or time.perf_counter() - start}
        text = reply.text.encode(errors="replace").decode()  # lone surrogates are not JSON
        reply = replace(reply, text=text, usage=usage.model_copy(update=spent))
        if path and reply.text.strip() and not _why_not_whole(reply):
            cache.save(path, reply)
        return reply


def _why_not_whole(reply: Reply) -> TruncatedError | None:
    if reply.was_refused:
        if reply.stop_reason == REFUSAL:
            said = " ".join(reply.text.split())[:400]
            return RefusedError(f"The model, or its provider's content filter, refused: {said}")
        return RefusedError("The reply was refused by the provider's content filter.")
    if reply.ran_out_of_tokens:
        return TruncatedError(
            f"The reply was cut off ({reply.stop_reason}). Raise max_tokens in model_options."
        )
    if reply.was_cut_off:
        reason = reply.stop_reason.removeprefix(UNFINISHED)
        return TruncatedError(f"The reply was cut off by its server ({reason}). Try again.")
    has_thought = reply.text.strip() or reply.stop_reason == "thinking"
    if has_thought and not blank_thinking(reply.text).strip():
        return TruncatedError(
            "The model spent its whole reply on thinking. Raise max_tokens in model_options, "
            "or turn thinking off."
        )
    return None
