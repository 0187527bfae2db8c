"""A run resumes with the callables and checks that began it, and with no others."""

import functools
import json
import os
from dataclasses import dataclass

import pytest
from support import python

from nesy_reason import UsageError
from nesy_reason.experiments import generate, read_rows, sweep
from nesy_reason.htt import evaluate, learn_rules
from nesy_reason.plugins import Check, Finding

(ITEM,) = ITEMS = generate(1, depth=1)


def say(messages, reply="Answer: True", **_):
    return reply


def saying(reply):
    return lambda messages: reply


def run(out, model):
    return sweep(ITEMS, out=out, models=model, scenarios="standard").rows


PAIRS = {
    "constants": (lambda m: "Answer: True", lambda m: "Answer: False"),
    "code": (lambda m: say(m).lower(), lambda m: say(m).upper()),
    "closures": (saying("Answer: True"), saying("Answer: False")),
    "defaults": (lambda m, r="True": r, lambda m, r="False": r),
    "partials": (functools.partial(say, reply="True"), functools.partial(say, reply="False")),
    "options": (functools.partial(say, more={"n": 1}), functools.partial(say, more={"n": 2})),
}


@pytest.mark.parametrize("pair", PAIRS)
def test_another_nameless_callable_is_refused(tmp_path, pair):
    first, second = PAIRS[pair]
    assert run(tmp_path, first) == run(tmp_path, first) == 1
    with pytest.raises(UsageError, match="models was another"):
        run(tmp_path, second)


def test_the_same_lambda_resumes_whatever_it_has_logged(tmp_path):
    calls = []
    for _ in range(2):
        run(tmp_path, lambda m: calls.append(m) or "True")
    assert len(calls) == 1


def test_a_fingerprint_is_the_same_in_every_process():
    code = (
        "from nesy_reason.experiments.fingerprints import fingerprints\n"
        "print(fingerprints({'f': lambda m: [t for t in m if t in {'a', 'b', 'c', 'd'}]}))"
    )
    first = python(code, env={**os.environ, "PYTHONHASHSEED": "1"}).stdout
    assert first == python("\n" + code, env={**os.environ, "PYTHONHASHSEED": "2"}).stdout != ""


def test_a_new_key_or_a_given_name_is_the_same_model(tmp_path):
    for key in ("one", "two"):
        assert run(tmp_path / "keyed", functools.partial(say, api_key=key)) == 1
        assert run(tmp_path / "named", {"mine": saying(key)}) == 1


def test_a_run_with_no_fingerprints_resumes(tmp_path):
    run(tmp_path, saying("True"))
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    del manifest["settings"]["callables"]
    (tmp_path / "manifest.json").write_text(json.dumps(manifest))
    assert run(tmp_path, saying("True")) == 1


def test_rule_learning_tells_lambdas_apart(tmp_path):
    examples = [("1 + 1", "2")]
    learn = functools.partial(learn_rules, "base-3", examples, draws=1, out=tmp_path / "a")
    test = functools.partial(
        evaluate, None, examples, task="base-3", methods="cot", out=tmp_path / "b"
    )
    for call in (learn, test):
        call(model=saying("1 + 1 = 2. So the answer is 2."))
        call(model=saying("1 + 1 = 2. So the answer is 2."))
        with pytest.raises(UsageError, match="models was another <lambda>"):
            call(model=saying("1 + 1 = 0."))


@dataclass
class Counting(Check):
    code = "counting"
    seen: int = 0

    def find(self, alignment):
        self.seen += 1
        return [Finding("Seen.")]


def test_a_scenario_takes_checks_of_your_own_and_resumes(tmp_path):
    def with_checks(checks):
        scenario = {"mine": {"language": "logic-lm", "checks": checks}}
        return sweep(ITEMS, out=tmp_path, models=saying(ITEM.reply), scenarios=scenario)

    check = Counting()
    assert with_checks([check]).rows == with_checks([check]).rows == check.seen == 1
    (row,) = read_rows(tmp_path)
    assert row.scenario == "mine" and "counting" in [d.code for d in row.diagnostics]
    with pytest.raises(UsageError, match="scenarios was"):
        with_checks(True)
