"""Tools for a model that decides for itself when to use the solver.

The model that calls a tool chooses only the problem. Which model translates it, which policy
decides it, and the limits, are settings of the host.
"""

import functools
import inspect
import json
from collections.abc import Callable, Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError

from nesy_reason import api
from nesy_reason.core.result import Result
from nesy_reason.core.values import to_json
from nesy_reason.errors import NesyError, UsageError, require_choice
from nesy_reason.languages import LANGUAGES
from nesy_reason.pipeline.translator import settings_of
from nesy_reason.runtime import cancellation
from nesy_reason.runtime.version import __version__
from nesy_reason.settings import SPECS
from nesy_reason.theory.policy.tools import PolicyChoice, Tools, from_json_text, tools_for

__all__ = ["call_tool", "mcp_server", "tool_definitions"]


_Options = Annotated[
    list[str] | None,
    BeforeValidator(from_json_text),
    Field(description="Only for multiple choice."),
]
_Program = Annotated[str, Field(description="The whole program, with its query.")]
_Language = Annotated[str, Field(description=f"One of {', '.join(LANGUAGES.built_in)}.")]
_SHOWN = {"status", "answer", "choice", "candidate", "language", "program", "diagnostics"}


def _tools(policy: PolicyChoice | None, settings: Mapping[str, Any]) -> Tools:
    return _solver_tools(settings) if policy is None else tools_for(policy, settings)


def _solver_tools(settings: Mapping[str, Any]) -> Tools:
    timeout = settings_of(**settings).solver_timeout

    def solve(
        premises: Annotated[str, Field(description="Every fact and rule, in short sentences.")],
        question: Annotated[
            str,
            Field(description="One statement to decide, or a question such as how much."),
        ],
        options: _Options = None,
    ) -> dict[str, Any]:
        """Decide whether a statement follows from premises in plain language, work out an amount,
        a date or a name, or choose a puzzle's option, with a logic solver. Use it when several
        rules must be chained. It gives True, False or values with a proof and its assumptions, or
        Unknown with what that depends on. If the status is not ok, there is no answer."""
        return _summary(api.solve(premises, question, options=options or None, **settings))

    def run(program: _Program, language: _Language) -> dict[str, Any]:
        """Run a logic program that you wrote, and get its answer with a proof. In fol, write
        'Premises:', one formula a line, such as all x.(Cat(x) -> Pet(x)), then 'Conclusion:' and
        one formula. In asp, write a clingo program, then 'Query:' and one atom. For amounts,
        dates and exceptions use typed, whose expressions are Python's: 'Declarations:' with lines
        such as 'fee: Number', 'Rules:' with 'default fee = 5' or 'fee = 0 when age < 12', 'Facts:'
        with 'age == 9', then 'Query:' and a condition or 'find fee'."""
        return _summary(api.run_program(program, language, solver_timeout=timeout))

    def validate(program: _Program, language: _Language) -> dict[str, Any]:
        """Check a logic program without running it. Each error has its line and a likely fix."""
        found = api.validate(program, language)
        return {
            "valid": all(diagnostic.severity != "error" for diagnostic in found),
            "diagnostics": [diagnostic.model_dump(exclude_none=True) for diagnostic in found],
        }

    return {tool.__name__: tool for tool in (solve, run, validate)}


def _summary(result: Result) -> dict[str, Any]:
    return {
        **result.model_dump(mode="json", include=_SHOWN),
        "values": to_json(result.values),
        "depends_on": list(result.depends_on),
        "assumptions": [step.text for step in result.assumptions],
        "explanation": result.explain(),
    }


def _adapter(tool: Any) -> TypeAdapter[dict[str, Any]]:
    """For a function, pydantic describes its arguments, and validating them calls it."""
    return TypeAdapter(tool)


def _description(tool: Callable[..., Any]) -> str:
    return " ".join((inspect.getdoc(tool) or "").split())


def tool_definitions(
    style: str = "openai", *, policy: PolicyChoice | None = None
) -> list[dict[str, Any]]:
    """`solve`, `run` and `validate`, for an `openai` (and litellm) or `anthropic` request.

    With a `policy`, or its file, the tools are its `decide`, `ask` and `verify`.
    """
    require_choice("style", style, ("openai", "anthropic"))
    found = []
    for name, tool in _tools(policy, {}).items():
        named, schema = (
            {"name": name, "description": _description(tool)},
            _adapter(tool).json_schema(),
        )
        function = {"type": "function", "function": {**named, "parameters": schema}}
        found.append(function if style == "openai" else {**named, "input_schema": schema})
    return found


def call_tool(
    name: str,
    arguments: str | Mapping[str, Any],
    *,
    policy: PolicyChoice | None = None,
    **settings: Any,
) -> str:
    """Perform a model's tool call, and give the JSON to send back. `settings` are `solve`'s.

    A mistake of the model's comes back as {"error": ...}, so that it can try again.
    """
    tools = _tools(policy, settings)
    try:
        require_choice("tool", name, tools)
        outcome = _call(tools[name], _as_object(arguments))
    except ValidationError as problem:
        faults = (f"{'.'.join(map(str, f['loc']))}: {f['msg']}" for f in problem.errors())
        outcome = {"error": "; ".join(faults)}
    except (UsageError, json.JSONDecodeError) as problem:
        outcome = {"error": str(problem)}
    return json.dumps(outcome, ensure_ascii=False)


def _as_object(arguments: Any) -> Mapping[str, Any]:
    given = json.loads(arguments) if isinstance(arguments, str) and arguments else arguments or {}
    if not isinstance(given, Mapping):
        raise UsageError("The arguments must be a JSON object.")
    return given


def _call(tool: Callable[..., dict[str, Any]], given: Mapping[str, Any]) -> dict[str, Any]:
    """Like the MCP SDK, pass over an unknown argument. One that is the host's stays an error."""
    known = {*inspect.signature(tool).parameters, *SPECS, "policy"}
    outcome = _adapter(tool).validate_python({k: v for k, v in given.items() if k in known})
    ignored = [name for name in given if name not in known]
    return {**outcome, "ignored_arguments": ignored} if ignored else outcome


def mcp_server(*, policy: PolicyChoice | None = None, **settings: Any) -> Any:
    """The same tools as a server of the official MCP SDK. `.run()` serves them over stdio."""
    try:
        from mcp.server import MCPServer
        from mcp.server.mcpserver.exceptions import ToolError
        from mcp.types import ToolAnnotations
    except ImportError:
        raise UsageError("The MCP server needs its SDK: pip install 'nesy-reason[mcp]'.") from None

    def served(tool: Callable[..., dict[str, Any]]) -> Callable[..., Any]:
        @functools.wraps(tool)
        async def call(**arguments: Any) -> dict[str, Any]:
            try:
                return await cancellation.in_thread(lambda: tool(**arguments))
            except NesyError as problem:
                raise ToolError(str(problem)) from None

        return call

    server = MCPServer("nesy-reason", version=__version__, log_level="WARNING")
    for tool in _tools(policy, settings).values():
        hints = ToolAnnotations(read_only_hint=True)
        server.add_tool(served(tool), description=_description(tool), annotations=hints)
    return server
