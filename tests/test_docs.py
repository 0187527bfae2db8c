"""Run the manual's examples, and the programs in examples/.

A scripted server stands in for the model, so this shows that they run, not that a model is right.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from policy_support import Builder
from support import ASP, FOL, LOGIC_LM, python

from nesy_reason import run_program
from nesy_reason.languages import LANGUAGES

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PENS = """Declarations:
pen_cost: Number
pens: Int
Facts:
pen_cost == 1.50 and pens == 4 ::: A pen costs $1.50. Ana buys 4 pens.
Query:
find pen_cost * pens"""


def blocks(page, kind):
    """Fenced blocks of one kind. `<!-- not run: why -->` before a fence leaves it out."""
    return re.findall(rf"(?ms)(?<!-->\n)^```{kind}\n(.*?)^```", page.read_text("utf-8"))


def stand_in(request):
    system, asked = (request["messages"][place]["content"] for place in (0, -1))
    if "A policy document" in system:
        return Builder()(request["messages"])
    if "a customer's message" in system:
        return "Facts:\ntier == gold ::: [1]\nQuery:\nfind postage ::: [2]"
    if "A chatbot has answered" in system:
        return "Query:\npostage == 9 ::: [1]"
    if "each sentence" in system:
        return (
            "Cat(ann)"
            if "Ann" in asked
            else "Mammal(quillon)"
            if "Quillon" in asked
            else "Fish(tom)"
        )
    if " typed format" in system:
        return PENS
    if "step by step" in system or "Complete the rule" in system:
        return "father's sister is aunt. 1 + 1 = 2. So the answer is aunt."
    return ASP if " asp " in system else LOGIC_LM if " logic-lm " in system else FOL


@pytest.fixture
def place(server, tmp_path, monkeypatch):
    """A user's working folder, with the stand-in as their model."""
    server.reply = stand_in
    model = {"NESY_MODEL": "openai/x", "OPENAI_API_BASE": server.url, "OPENAI_API_KEY": "none"}
    for name, value in model.items():
        monkeypatch.setenv(name, value)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page(page, place, nesy_here):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target
    for language in LANGUAGES.built_in:
        for program in blocks(page, language):
            assert run_program(program, language, reading="strict").status == "ok", program
    for text in blocks(page, "toml"):
        (place / text.split("\n")[0].removeprefix("# ")).write_text(text, "utf-8")
    if code := "\n".join(blocks(page, "python")):
        done = python(code)
        assert done.returncode == 0, done.stderr
    for line in "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines():
        if line.startswith("nesy "):
            done = nesy_here(*shlex.split(line, comments=True)[1:])
            expected = 1 if "# exits 1" in line else 0
            assert done.returncode == expected, (line, done.stdout, done.stderr)
            assert done.stdout + done.stderr, line
            assert "Traceback" not in done.stderr, line


@pytest.mark.parametrize("script", sorted((ROOT / "examples").glob("*.py")), ids=lambda p: p.name)
def test_an_example(script, place):
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    assert done.returncode == 0 and done.stdout, done.stderr
