"""What a provider's error means. Statuses alone do not say: a 429 can be an empty account."""

import contextlib
import email.utils
import re
import time
from collections.abc import Mapping
from enum import Enum, auto
from typing import Any

from nesy_reason.errors import ModelError, ModelSetupError, PromptTooLongError
from nesy_reason.models.redaction import hide_in_urls, redacted


class Cause(Enum):
    EMPTY_ACCOUNT = auto()
    FILTERED = auto()
    TOO_LONG = auto()
    NO_KEY = auto()
    UNKNOWN_MODEL = auto()
    UNREACHABLE = auto()
    PASSING = auto()
    BAD_REQUEST = auto()


_EMPTY_ACCOUNT = (
    r"insufficient[ _](quota|balance|credit|funds)|balance is (too low|insufficient)"
    r"|billing[ _](hard[ _]limit|not[ _]active)|specified api usage limit"
    r"|credits are depleted|(all available|have any|out of) credits"
)
_FILTERED = (
    r"content[ _]?(filter|policy|management|exists risk)|moderation|safety system"
    r"|(input|prompt|content|request|message) (was |is |has been )?flagged|data_inspection_failed"
)
_TOO_LONG = (
    r"context[ _]?(size|length|window|limit)|maximum (model|prompt|input) length|max_model_len"
    r"|(prompt|input)\b.{0,40}too long|too many (input )?tokens|reduce the length"
    r"|max_tokens must be at least 1, got -"  # vLLM, of the room that the prompt leaves
)
_NO_KEY = r"missing.*(key|credentials)|api_key client"
_UNREACHABLE = r"connection (error|refused)|cannot connect|name or service"
_WAIT_IN_BODY = re.compile(r"(?:retryDelay\W+|(?:retry|try again) in )(\d+(?:\.\d+)?) ?s", re.I)
_MOST_SHOWN = 400  # characters of the provider's own words


class Failure:
    """A failed try. It keeps no reference to the exception, which may hold a key."""

    def __init__(self, problem: Exception, model: str, options: Mapping[str, Any]) -> None:
        self.model = model
        self.server = hide_in_urls(str(options.get("api_base", "its server")))
        self.status: int = getattr(problem, "status_code", None) or 500
        said = str(problem).split("Traceback")[0]
        self.said = " ".join(redacted(said, options).split())[:_MOST_SHOWN]
        # Some clients leave the error's code out of its message.
        self._whole = f"{type(problem).__name__} {said} {getattr(problem, 'body', '')}"
        self.asked_wait = _asked_wait(problem, self._whole)
        self.cause = self._cause()

    def mentions(self, pattern: str) -> bool:
        return bool(re.search(pattern, self._whole, re.IGNORECASE))

    @property
    def is_worth_retrying(self) -> bool:
        return self.cause in (Cause.UNREACHABLE, Cause.PASSING)

    def _cause(self) -> Cause:
        if self.status == 402 or self.mentions(_EMPTY_ACCOUNT):
            return Cause.EMPTY_ACCOUNT
        if self.status != 429 and self.mentions(_TOO_LONG):
            return Cause.TOO_LONG
        if self.status in (400, 403, 422, 451) and self.mentions(_FILTERED):
            return Cause.FILTERED
        if self.status == 413:
            return Cause.TOO_LONG
        if self.status in (401, 403) or self.mentions(_NO_KEY):
            return Cause.NO_KEY
        if self.status == 404 or self.mentions("Provider NOT provided"):
            return Cause.UNKNOWN_MODEL
        if self.mentions(_UNREACHABLE):
            return Cause.UNREACHABLE
        if self.status in (408, 409, 429) or self.status >= 500:
            return Cause.PASSING
        return Cause.BAD_REQUEST

    def as_error(self) -> ModelError:
        model, said = self.model, self.said
        match self.cause:
            case Cause.TOO_LONG:
                return PromptTooLongError(f"The prompt does not fit {model}: {said}")
            case Cause.EMPTY_ACCOUNT:
                fix = "Add credit or raise its spending limit, or use another key"
                return ModelSetupError(f"The account for {model} is out of credit. {fix}. ({said})")
            case Cause.NO_KEY:
                provider = model.partition("/")[0] if "/" in model else "openai"
                fix = f"Set {provider.upper()}_API_KEY, or pass api_key in model_options"
                return ModelSetupError(f"{model} has no valid API key. {fix}. ({said})")
            case Cause.UNKNOWN_MODEL:
                fix = "Check the name (provider/model, such as openai/gpt-4o-mini) and api_base"
                return ModelSetupError(f"{model} is not available. {fix}. ({said})")
            case Cause.UNREACHABLE:
                fix = "Start the server, or check api_base and the network"
                return ModelError(f"Cannot reach {model} at {self.server}. {fix}. ({said})")
            case Cause.PASSING:
                wait = f"in {self.asked_wait:.0f} s" if self.asked_wait else "later"
                return ModelError(
                    f"{model} failed. Try again {wait}, or raise max_retries. ({said})"
                )
        return ModelError(f"{model} failed. Check model_options. ({said})")


def _asked_wait(problem: Exception, text: str) -> float | None:
    """Seconds, from Retry-After or, as Gemini gives them, from the body."""
    headers = getattr(problem, "litellm_response_headers", None) or getattr(
        getattr(problem, "response", None), "headers", {}
    )
    asked = str(headers.get("retry-after", ""))
    with contextlib.suppress(ValueError):
        return max(0.0, float(asked))
    with contextlib.suppress(ValueError):
        return max(0.0, email.utils.parsedate_to_datetime(asked).timestamp() - time.time())
    return max(map(float, _WAIT_IN_BODY.findall(text)), default=None)
