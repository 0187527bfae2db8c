import json
import sys
from pathlib import Path

import pytest
from policy_support import DOCUMENT, REPLIES, Builder
from support import Script

from nesy_reason import Model, Policy
from nesy_reason.models.provider import ProviderModel


@pytest.fixture
def nesy(tmp_path, monkeypatch, nesy_here):
    """`nesy policy` in this process, where a provider's replies come from `model`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NESY_MODEL", "openai/scripted")
    Path("post.md").write_text(DOCUMENT)
    Policy.from_text(DOCUMENT, model=Builder()).save("built.yaml")

    def run(*arguments, model=None, stdin=""):
        monkeypatch.setattr(ProviderModel, "__call__", lambda _, messages: model(messages))
        monkeypatch.setattr(ProviderModel, "generate", Model.generate)
        Path("stdin").write_text(stdin)
        with open("stdin") as piped:
            monkeypatch.setattr(sys, "stdin", piped)
            return nesy_here("policy", *arguments)

    return run


def test_build_edit_build_again_and_review(nesy):
    code, out, _ = nesy("build", "post.md", model=Builder())
    assert (code, "3 of 4 passages have rules, 1 were left out" in out) == (0, True)
    saved = Path("post.yaml")
    saved.write_text("# Checked by us.\n" + saved.read_text().replace("> 10 :::", ">= 10 :::"))
    Path("post.md").write_text(DOCUMENT.replace("no postage", "1 euro postage"))
    model = Builder(Members=REPLIES["Members"].replace("= 0", "= 1"))
    code, out, _ = nesy("build", "post.md", "--json", model=model)
    assert (code, json.loads(out)["usage"]["calls"]) == (0, 1)
    assert all(part in saved.read_text() for part in ("# Checked by us.", ">= 10", "postage = 1"))
    assert nesy("review", "post.yaml")[0] == 0
    assert "edited by hand" in Path("review.html").read_text()


def test_a_failed_section_is_saved_and_accepting_clears_its_doubt(nesy):
    assert nesy("build", "post.md", model=Builder(Members="No."))[0] == 1
    assert Policy.load("post.yaml").diagnostics
    assert nesy("review", "post.yaml", "--accept")[0] == 0
    assert not Policy.load("post.yaml").diagnostics


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("build post.md --out post.md", "not a saved policy"),
        ("build built.yaml", "is a saved policy"),
        ("build post.md --save post.typed", ".yaml"),
        ("build post.md --model local", "too small"),
        ("review built.yaml --out built.yaml", "would replace"),
        ("ask built.yaml Postage? --facts {tier}", "not JSON"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(nesy, command, cause):
    before = {path: path.read_bytes() for path in Path().glob("*.*")}
    code, _, err = nesy(*command.split())
    assert (code, cause in err) == (2, True)
    assert {path: path.read_bytes() for path in Path().glob("*.*")} == before


def test_the_interactive_command_asks_only_the_follow_ups_that_still_matter(nesy):
    query = "Query:\nfind postage ::: [1]"
    model = Script(query, f"Facts:\ntier == gold ::: [2]\n{query}")
    typed = "What is the postage?\ngold\n"
    code, out, err = nesy("ask", "built.yaml", "--interactive", model=model, stdin=typed)
    assert (code, out.splitlines()[0]) == (0, "postage = 0")
    assert err.count("Could you tell me") == 1
    assert "As for the customer's membership: gold." in model.seen[1][-1]["content"]


@pytest.mark.parametrize(
    ("tier", "code", "said"), [("basic", 0, "supported"), ("gold", 1, "Feedback")]
)
def test_verify_exits_0_only_if_all_is_supported(nesy, tier, code, said):
    facts = json.dumps({"tier": tier, "weight": 2})
    model = Script("Query:\npostage == 5")
    found = nesy("verify", "built.yaml", "--facts", facts, model=model, stdin="Postage is 5 euros.")
    assert (found[0], said in found[1]) == (code, True)
