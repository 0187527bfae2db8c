"""A policy as tools for an agent. The host chooses the policy; the agent, only the case."""

import contextlib
import json
import os
from collections.abc import Callable, Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, WithJsonSchema

from nesy_reason.core.result import Result
from nesy_reason.errors import UsageError
from nesy_reason.theory.policy.core import Policy

PolicyChoice = Policy | str | os.PathLike[str]
Tools = dict[str, Callable[..., dict[str, Any]]]
_SHOWN = {"status", "answer", "values", "candidate", "depends_on", "diagnostics"}


def from_json_text(value: object) -> object:
    """Some models send a list or an object as a string of JSON, which the MCP SDK takes too."""
    if isinstance(value, str):
        with contextlib.suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def tools_for(choice: PolicyChoice, settings: Mapping[str, Any]) -> Tools:
    if isinstance(choice, Policy):
        policy, overrides = choice, dict(settings)
    elif isinstance(choice, str | os.PathLike):
        policy, overrides = Policy.load(choice, **settings), {}
    else:
        raise UsageError(f"policy must be a Policy or its file, not {type(choice).__name__}.")
    outcomes = "; ".join(policy._briefing(overrides).described_outcomes())
    about = "What is known of the case. Leave out what is not."
    schema = WithJsonSchema({**_as_argument(policy.schema()), "description": about})
    record_type = Annotated[dict[str, Any] | None, BeforeValidator(from_json_text), schema]
    query_type = Annotated[
        str, Field(description=f"A Bool outcome, or `find` and any outcome. They are: {outcomes}")
    ]

    def decide(record: record_type, query: query_type) -> dict[str, Any]:
        """Decide one case by the policy's rules, with a proof. If the answer is Unknown, get the
        inputs in depends_on and call again. If the status is not ok, there is no answer."""
        return _summary(policy.decide(record or {}, query))

    def ask(
        question: Annotated[str, Field(description="The customer's message, in their own words.")],
        facts: record_type = None,
    ) -> dict[str, Any]:
        """Answer a customer's question by the policy's rules, with a proof. If the answer is
        Unknown, put follow_ups to the customer. If the status is not ok, there is no answer."""
        response = policy.ask(question, facts=facts, **overrides)
        return {
            **_summary(response),
            "understood": [step.statement for step in response.understood],
            "follow_ups": [follow_up.question for follow_up in response.follow_ups],
        }

    def verify(
        answer: Annotated[str, Field(description="The reply that you mean to send.")],
        question: Annotated[str | None, Field(description="The customer's message.")] = None,
        facts: record_type = None,
    ) -> dict[str, Any]:
        """Test each claim of a reply against the policy before you send it. Unless the verdict is
        supported, rewrite the reply from the feedback."""
        found = policy.verify(answer, question or None, facts=facts, **overrides)
        claim_fields = {"__all__": {"text", "verdict", "reason", "depends_on"}}
        shown: dict[str, Any] = {"verdict": True, "feedback": True, "claims": claim_fields}
        return found.model_dump(mode="json", include=shown)

    return {"decide": decide, "ask": ask, "verify": verify}


def _as_argument(schema: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in schema.items() if key != "$schema"}


def _summary(result: Result) -> dict[str, Any]:
    return {**result.model_dump(mode="json", include=_SHOWN), "explanation": result.explain()}
