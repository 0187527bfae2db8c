import json

import pytest
from support import ASP, CATS, FISH, FOL, nesy

from nesy_reason import Result


def test_solve_from_arguments_a_file_and_stdin(server, tmp_path, nesy_here):
    model = ("-m", "openai/x", "--api-base", server.url, "-l", "asp")
    (tmp_path / "cats.txt").write_text(CATS, encoding="utf-16")
    plain = nesy("solve", CATS, FISH, *model, "--graph", tmp_path / "proof.dot")
    assert (plain.returncode, plain.stderr) == (0, "")
    assert plain.stdout.startswith("False: Tom is a fish.\n\nBecause:\n  1. Tom is a cat.")
    assert "digraph" in (tmp_path / "proof.dot").read_text()
    assert nesy_here("solve", tmp_path / "cats.txt", FISH, *model).stdout == plain.stdout
    assert (
        Result.model_validate_json(
            nesy("solve", "--json", *model, stdin=f"{CATS} {FISH}").stdout
        ).answer
        == "False"
    )
    assert nesy_here("translate", CATS, FISH, *model).stdout == ASP
    assert (
        json.loads(nesy_here("translate", CATS, FISH, *model, "--show-prompt", "--json").stdout)
        == server.requests[0]["messages"]
    )


def test_run_validate_and_convert(tmp_path):
    assert nesy("run", stdin=FOL).stdout.startswith("False")
    assert nesy("validate", "-l", "asp", stdin=ASP).returncode == 0
    invalid = nesy("validate", "-l", "asp", "--json", stdin="rich(John).\nQuery:\nrich(john).")
    assert (invalid.returncode, json.loads(invalid.stdout)[0]["line"]) == (1, 1)
    assert "foreach" in nesy("convert", "--to", "pyke", stdin=ASP).stdout
    nesy("convert", "--to", "krb", "--out", tmp_path, stdin=ASP)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["facts.kfb", "rules.krb"]


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["run", "absent.lp"], 2, "Cannot read absent.lp"),
        (["solve", "absent.txt"], 2, "Cannot read absent.txt"),
        (["run", "-l", "aps"], 2, "Did you mean 'asp'"),
        (["convert", "--to", "fol"], 1, "negation"),
        (["solve", CATS, FISH, "-m", "local:absent.gguf"], 3, "Cannot open"),
    ],
)
def test_an_error_is_one_line(arguments, code, cause):
    done = nesy(*arguments, stdin=ASP)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (code, "", 1)
    assert cause in done.stderr
