"""What all commands share: inputs are spared, text stays text, and the terminal is not steered."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from support import ASP, CATS, FISH, FIXTURES

ESCAPES = "\x1b[2J\x9b2J\x07"


@pytest.fixture
def nesy(tmp_path, monkeypatch, nesy_here):
    """The command in this process, in a folder of inputs."""
    monkeypatch.chdir(tmp_path)
    row = {"context": CATS, "question": FISH, "answer": "False", "reply": ASP}
    texts = {"in.lp": ASP, "program.fol": ASP, "cats.txt": CATS, "d.json": json.dumps([row])}
    for name, text in {**texts, "sums.txt": "12+34\n", "own.toml": ""}.items():
        Path(name).write_text(text)
    Path("link.lp").symlink_to("in.lp")
    Path("m.gguf").write_bytes(b"GGUF")
    shutil.copy(FIXTURES / "library-v1.yaml", "rules.yaml")
    shutil.copytree(FIXTURES / "run-v1", "run")

    def run(command, stdin="in.lp"):
        with open(stdin) as piped:
            monkeypatch.setattr(sys, "stdin", piped)
            return nesy_here(*command.split(" "))

    return run


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "convert in.lp --to smt2 --out in.lp",
        "convert in.lp --to smt2 --out run/../link.lp",
        "convert --to smt2 --out in.lp",
        "convert program.fol -l asp --to lp --out program.fol",
        "solve cats.txt Tom? -m local:m.gguf --graph cats.txt",
        "solve cats.txt Tom? -m local:m.gguf --graph m.gguf",
        "solve cats.txt Tom? -m local:m.gguf --exemplars own.toml --graph own.toml",
        "report run --format csv --out run/results.jsonl",
        "report run/results.jsonl --out run/manifest.json",
        "htt show rules.yaml -k 5 --out rules.yaml",
        "htt learn base-9 -m local:m.gguf --data sums.txt --out sums.txt",
        "htt learn base-9 -m local:m.gguf --data sums.txt --out new.yaml --plot sums.txt",
    ],
)
def test_no_output_replaces_an_input(nesy, command):
    before = snapshot()
    code, _, said = nesy(command)
    assert (code, snapshot()) == (2, before)
    assert "which this command reads" in said


def test_a_file_in_an_output_folder_may_be_the_input(nesy):
    Path("program.fol").write_text("Premises:\nCat(tom) ::: mine\nConclusion:\nCat(tom)\n")
    assert "would replace program.fol" in nesy("convert program.fol --to fol --out .")[2]


def test_two_outputs_are_two_files(nesy):
    assert "both name" in nesy("htt learn base-9 -m local:m.gguf --out x --plot ./x")[2]


def test_any_other_output_is_replaced_and_a_theory_is_saved_back(nesy):
    assert nesy("convert in.lp --to smt2 --out cats.txt")[0] == 0
    assert "assert" in Path("cats.txt").read_text()
    assert [nesy("report run --out run/report.md")[0] for _ in range(2)] == [0, 0]
    shutil.copy(FIXTURES / "theory-v1.yaml", "theory.yaml")
    assert nesy("ask theory.yaml --save theory.yaml :accept")[0] == 0
    assert nesy("ask in.lp --save in.lp :accept")[0] == 2


@pytest.mark.parametrize("name", ["failures.jsonl", "results.jsonl", "manifest.json", "notes.md"])
def test_a_run_keeps_out_of_a_folder_of_other_files(nesy, name):
    Path("mine").mkdir()
    Path("mine", name).write_text("my own notes\n")
    before = snapshot()
    assert (nesy("score d.json -l asp --out mine")[0], snapshot()) == (2, before)
    Path("mine", name).rename("mine/.DS_Store")
    assert [nesy("score d.json -l asp --out mine")[0] for _ in range(2)] == [0, 0]


@pytest.mark.filterwarnings("default::UnicodeWarning")
def test_a_guessed_encoding_is_said_and_can_be_named(nesy):
    Path("in.lp").write_bytes("% Иван is a cat.\ncat(tom).\nQuery:\ncat(tom).\n".encode("cp1251"))
    assert nesy("run in.lp")[2].startswith("nesy: in.lp is not UTF-8, and was read as cp1252.")
    for command in ("run in.lp", "run -l asp", "ask in.lp cat(tom)"):
        code, shown, said = nesy(f"{command} --encoding windows-1251")
        assert (code, "Иван" in shown, said) == (0, True, "")
    assert "Unknown encoding 'klingon'" in nesy("run in.lp --encoding klingon")[2]


def test_questions_are_read_from_a_file_as_windows_saves_it(nesy):
    Path("questions").write_text("cat(tom)\r\nfish(tom)\r\n", encoding="utf-16")
    lines = nesy("ask in.lp --json", stdin="questions")[1].splitlines()
    assert [json.loads(line)["answer"] for line in lines] == ["True", "False"]


@pytest.mark.parametrize(
    "command",
    [
        "convert odd.lp --to fol",
        "convert broken.lp -l asp --to fol",
        "translate odd.lp Tom? -m local:m.gguf --strategy whole --show-prompt",
        "run odd.lp --json",
        "htt show odd.yaml",
        f"run absent{ESCAPES}.lp",
        f"run in.lp extra{ESCAPES}",
        f"generate -n 1 --out new{ESCAPES}",
    ],
)
def test_no_escape_reaches_the_terminal(nesy, command):
    Path("odd.lp").write_text(f"% Tom {ESCAPES}\ncat(tom).\nQuery:\ncat(tom).", "utf-8")
    Path("broken.lp").write_text(f"cat({ESCAPES}.\nQuery:\ncat(tom).", "utf-8")
    Path("odd.yaml").write_text(json.dumps({f"rule {ESCAPES}": [5, 5]}))
    printed = "".join(nesy(command)[1:])
    assert "2J" in printed
    assert not set(printed) & set("\x1b\x9b\x07")


def test_json_keeps_what_the_terminal_is_spared(nesy):
    Path("odd.yaml").write_text(json.dumps({f"a\x85b\u2028c{ESCAPES}": [5, 5]}))
    (rule,) = json.loads(nesy("htt show odd.yaml --json")[1])["rules"]
    assert rule["text"] == f"a\x85b\u2028c{ESCAPES}"
