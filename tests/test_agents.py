import asyncio
import json
import os
import sys

import pytest
from support import ASP, CATS, CSP, FISH, FOL, Script

from nesy_reason.agents import call_tool, tool_definitions


def test_definitions():
    solve, run, _ = (tool["function"] for tool in tool_definitions())
    assert solve["parameters"]["required"] == ["premises", "question"]
    assert set(run["parameters"]["properties"]) == {"program", "language"}
    assert tool_definitions("anthropic")[0]["input_schema"] == solve["parameters"]


def test_a_tool_call():
    arguments = json.dumps({"premises": CATS, "question": FISH})
    reply = json.loads(call_tool("solve", arguments, model=Script(FOL)))
    assert reply["answer"] == "False" and "No mammal is a fish." in reply["explanation"]


def test_a_call_may_be_as_loose_as_the_mcp_sdk_allows():
    options = json.dumps(["Ann is last.", "Cy is last."])
    puzzle = {"premises": "Ann is before Bo.", "question": "Who is last?", "options": options}
    reply = json.loads(call_tool("solve", puzzle, model=Script(CSP), language="csp", checks=False))
    assert reply["choice"] == "B"
    loose = {"premises": CATS, "question": FISH, "options": "null", "why": "to check"}
    reply = json.loads(call_tool("solve", loose, model=Script(FOL)))
    assert (reply["answer"], reply["ignored_arguments"]) == ("False", ["why"])


@pytest.mark.parametrize(
    ("name", "arguments", "cause"),
    [
        ("solve", "{oops", "Expecting"),
        ("solve", {"premises": CATS}, "question"),
        ("solve", {"premises": CATS, "question": FISH, "model": "openai/dear"}, "model"),
        ("run", {"program": ASP, "language": "prolog"}, "Unknown language"),
        ("prove", {}, "Unknown tool"),
        ("solve", None, "premises"),
        ("solve", ["premises"], "JSON object"),
        ("solve", {"premises": CATS, "question": FISH, "options": "A or B"}, "options"),
    ],
)
def test_the_models_mistake_goes_back_to_it(name, arguments, cause):
    assert cause in json.loads(call_tool(name, arguments))["error"]


def test_the_mcp_server_with_the_sdks_client(server):
    mcp = pytest.importorskip("mcp")
    server.reply = FOL
    arguments = ["-m", "nesy_reason", "mcp", "--model", "openai/x", "--api-base", server.url]
    started = mcp.StdioServerParameters(
        command=sys.executable, args=arguments, env=dict(os.environ)
    )

    async def talk():
        async with mcp.Client(started) as client:
            return (
                [tool.name for tool in (await client.list_tools()).tools],
                await client.call_tool("solve", {"premises": CATS, "question": FISH}),
                await client.call_tool("run", {"program": ASP, "language": "asp"}),
                await client.call_tool("validate", {"program": "p(", "language": "asp"}),
                await client.call_tool("run", {"program": ASP, "language": "prolog"}),
                await client.call_tool("run", {"program": due, "language": "typed"}),
            )

    due = 'Declarations:\nsent: Date\nFacts:\nsent == date("2026-02-27")\nQuery:\nfind sent'
    names, solved, ran, validated, refused, found = asyncio.run(talk())
    assert found.structured_content["values"] == {"sent": "2026-02-27"}
    assert names == ["solve", "run", "validate"]
    assert solved.structured_content["answer"] == ran.structured_content["answer"] == "False"
    assert validated.structured_content["valid"] is False
    assert refused.is_error and "Unknown language" in refused.content[0].text
