"""One try at a provider: bounded in time, and with the stop reason that the server itself gave.

litellm reports `stop` for every reason that it does not know, so the reason is read from the
response's body.
"""

import contextlib
import functools
import json
import os
import threading
from collections.abc import Mapping
from typing import Any

from nesy_reason.errors import ModelError
from nesy_reason.models.base import REFUSAL, UNFINISHED
from nesy_reason.runtime import cancellation

_LOADING_SECONDS = 30  # litellm imports a provider's code on first use, before it sends anything
_REASON_KEYS = ("finish_reason", "finishReason", "done_reason", "stop_reason", "stopReason")
_NATURAL_ENDS = {
    *("stop", "stop_sequence", "end_turn", "end", "eos", "eos_token"),
    *("complete", "completed", "finish", "finished", "normal"),
}


@functools.cache
def load_litellm() -> Any:
    """Import litellm, which takes seconds, without its network fetches or its `.env` loading."""
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
    os.environ.setdefault("LITELLM_OFFLINE_MODE", "true")
    import litellm

    litellm.suppress_debug_info = True
    return litellm


class Exchange:
    def __init__(self, arguments: Mapping[str, Any], *, hides_body: bool) -> None:
        self._arguments = arguments
        self._hides_body = hides_body
        self._begun = threading.Event()
        self._body: dict[str, Any] = {}

    def perform(self) -> Any:
        """litellm's response. Its own timeout is for each read, which keep-alive bytes defeat."""
        load_litellm()
        timeout = self._arguments["timeout"]
        pending = cancellation.start_thread(self._complete)
        self._begun.wait(_LOADING_SECONDS)
        try:
            response = pending.result(timeout if isinstance(timeout, int | float) else None)
        except TimeoutError:
            raise ModelError(f"the reply was not whole within the timeout of {timeout} s") from None
        if not response.choices:
            raise ModelError("the response held no choices")
        return response

    def stop_reason(self, choice: Any) -> str:
        if getattr(choice.message, "refusal", None):
            return REFUSAL
        if choice.finish_reason in ("length", "content_filter"):
            return str(choice.finish_reason)
        reason = self._servers_reason() or choice.finish_reason or "stop"
        if reason.lower() in _NATURAL_ENDS:
            return "stop"
        return reason if reason == "length" else UNFINISHED + reason

    def _servers_reason(self) -> str | None:
        if self._body.get("done") is False:  # Ollama gave up on the reply
            return "not done"
        choices = self._body.get("choices") or self._body.get("candidates") or [self._body]
        reason = next((choices[0][key] for key in _REASON_KEYS if key in choices[0]), None)
        return str(reason) if reason else None

    def _complete(self) -> Any:
        arguments = {**self._arguments, "logger_fn": self._on_log}
        try:
            if self._hides_body:
                arguments.setdefault("client", self._listening_client())
            return load_litellm().completion(**arguments)
        finally:
            self._begun.set()

    def _on_log(self, details: dict[str, Any]) -> None:
        """litellm calls this just before it sends, and with the response."""
        self._begun.set()
        self._keep_body(details.get("original_response"))
        if callers_own := self._arguments.get("logger_fn"):
            callers_own(details)

    def _listening_client(self) -> Any:
        handler = load_litellm().HTTPHandler(ssl_verify=self._arguments.get("ssl_verify"))
        handler.client.event_hooks["response"].append(lambda reply: self._keep_body(reply.read()))
        return handler

    def _keep_body(self, raw: Any) -> None:
        with contextlib.suppress(TypeError, ValueError):
            self._body = dict(json.loads(raw))
