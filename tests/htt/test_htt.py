"""Rule learning. The scripted models here test wiring, and give no accuracy figure."""

import json
import random
import re
import subprocess
import sys

import pytest
from support import FIXTURES, Script

from nesy_reason import DataError, ModelError, UsageError
from nesy_reason.experiments import read_rows, report
from nesy_reason.htt import (
    RuleLibrary,
    Task,
    deduce,
    evaluate,
    get_task,
    learn_rules,
    learning_curve,
    summarise,
)

FAMILY = RuleLibrary(
    {
        "sister's daughter is niece.": (10, 9),
        "daughter's grandfather is father.": (10, 8),
        "daughter's grandfather is grandfather.": (4, 1),
        "sister's father is father.": (5, 5),
    },
    task="kinship",
)
SUMS = RuleLibrary({"2 + 2 = 11.": (3, 3), "1 + 0 + 1 = 2.": (4, 3)}, task="base-3")


def adder(base, noise=0.0):
    """Works a sum as the exemplars do, and gets each column wrong with chance `noise`."""
    rng = random.Random(0)

    def model(messages):
        messages = messages["messages"] if isinstance(messages, dict) else messages
        a, b = re.search(r"(\d+) \+ (\d+)", messages[-1]["content"]).groups()
        steps, digits, carry = [], "", 0
        for x, y in zip(a[::-1], b[::-1], strict=True):
            total = int(x) + int(y) + carry
            total = (total + 1) % (2 * base) if rng.random() < noise else total
            steps.append(f"{x} + {y}{' + 1' * carry} = {'1' * (total >= base)}{total % base}.")
            carry, digits = total // base, f"{total % base}{digits}"
        return " ".join([*steps, f"So the answer is {'1' * carry}{digits}."])

    return model


def test_thresholds_are_inclusive_and_lose_no_count():
    strict = FAMILY.filter(min_count=5, min_confidence=0.9)
    assert [rule.text for rule in strict] == [
        "sister's daughter is niece.",
        "sister's father is father.",
    ]
    assert len(strict.filter(min_count=1, min_confidence=0)) == 4
    assert FAMILY.merge(strict)["sister's father is father."].count == 10
    assert [[rule.count for rule in group] for group in FAMILY.conflicts()] == [[10, 4]]
    with pytest.raises(UsageError, match="different tasks"):
        FAMILY.merge(SUMS)


@pytest.mark.parametrize("name", ["a.yaml", "a.json"])
def test_a_library_round_trips(tmp_path, name):
    odd = RuleLibrary({'é: "x" # y\n.': (2, 0.5)}, min_confidence=1e-5)
    for library in (FAMILY.filter(min_count=5), RuleLibrary(), odd):
        library.save(tmp_path / name)
        assert RuleLibrary.load(tmp_path / name) == library


def test_a_library_of_format_1_still_opens():
    stored = RuleLibrary.load(FIXTURES / "library-v1.yaml")
    assert stored == FAMILY.filter(min_count=2, min_confidence=0.7)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a is b.: [1, 2]", "score from 0 to the count"),
        ("a is b.: [2, 1]\na is b.: [3, 1]", "Line 2 repeats"),
        ("format_version: 9\nrules: {}", "format version 9"),
        ("a: !!python/object/apply:os.getcwd []", "constructor"),
        ("just words", "should map each rule"),
    ],
)
def test_a_bad_library_file(tmp_path, text, cause):
    (tmp_path / "a.yaml").write_text(text)
    with pytest.raises(DataError, match=cause):
        RuleLibrary.load(tmp_path / "a.yaml")


def test_the_solver_tries_any_bracketing_and_cites_its_rules():
    found = deduce("sister, daughter, grandfather", FAMILY)
    assert (found.status, found.answer) == ("ok", "father")
    assert [(use.rule, use.confidence) for use in found.proof] == [
        ("daughter's grandfather is father.", 0.8),
        ("sister's father is father.", 1),
    ]
    stock = subprocess.run(
        [sys.executable, "-m", "clingo"], input=found.program, text=True, capture_output=True
    )
    assert 'span(0,3,"father")' in stock.stdout


@pytest.mark.parametrize(("score", "answer"), [(7, "father"), (10, "uncle")])
def test_the_most_confident_derivation_wins(score, answer):
    rival = RuleLibrary({"niece's grandfather is uncle.": (10, score)})
    assert deduce("sister, daughter, grandfather", FAMILY.merge(rival)).answer == answer


def test_only_the_library_answers():
    assert deduce("12 + 2", SUMS).answer == "21"
    assert deduce("1 + 1", RuleLibrary({"1 + 1 = 7.": (2, 2)}), task="base-9").answer == "7"
    for question, library, missing in [
        ("22 + 2", SUMS, "2 + 0 + 1 = ?"),
        ("father, father", FAMILY, "father's father is ?"),
    ]:
        found = deduce(question, library)
        assert (found.status, found.answer, found.missing) == ("undecided", None, (missing,))


def test_the_hybrid_asks_for_just_what_is_missing():
    model = Script("2 + 0 + 1 = 10.")
    found = deduce("22 + 2", SUMS, executor="hybrid", model=model)
    assert (found.status, found.answer, found.invented) == ("unproved", "101", ("2 + 0 + 1 = 10.",))
    assert [messages[-1]["content"] for messages in model.seen] == ["2 + 0 + 1 = ?"]
    assert "unverified" in found.explain()
    assert deduce("22 + 2", SUMS, executor="hybrid", model=Script("No idea, sorry.")).answer is None


def prompt(library=SUMS, question="12 + 2", **settings):
    deduce(
        question,
        library,
        **{"task": "base-3", **settings},
        executor="cot",
        model=(model := Script("")),
    )
    return model.seen[0]


def test_tags_and_ablations():
    assert "<carry><1><0>1 + 0 + 1 = 2.</0></1></carry>" in prompt()[0]["content"]
    assert "<no_carry>2 + 2 = 11.</no_carry>" in prompt(tags=1)[0]["content"]
    assert "<" not in json.dumps(prompt(tags=0)) + json.dumps(prompt(None))
    bare = prompt(None, tags=3)
    assert "Library" not in bare[0]["content"] and "<no_carry>" in bare[2]["content"]
    assert (len(prompt()), len(prompt(shots=0))) == (12, 2)
    table = RuleLibrary({f"{a} + {b} = {a}.": (2, 2) for a in range(3) for b in range(3)})
    ways = ({}, {"order": "unsorted"}, {"random_rules": True})
    plain, shuffled, noise = (
        prompt(table, tags=0, **way)[0]["content"].split("\n") for way in ways
    )
    assert plain != shuffled and sorted(plain) == sorted(shuffled)
    assert plain != noise and [line[:7] for line in plain] == [line[:7] for line in noise]
    summary = summarise(SUMS, "base-3", model=Script("Count in threes."))
    system = prompt(summary=summary)[0]["content"]
    assert "Count in threes." in system and "2 + 2 = 11." not in system


@pytest.mark.parametrize(
    ("task", "question", "reply", "answer"),
    [
        ("kinship", "mother, mother", "Not an aunt. So it is **grandmother**.", "grandmother"),
        ("kinship", "wife, mother", "Your wife's mother is your mother-in-law.", "mother-in-law"),
        ("kinship", "father, son", "It is a brother. Or rather, an uncle or a nephew.", None),
        ("base-16", "EC + DD", "In base 16, EC + DD = $\\boxed{1C9}$.", "1C9"),
        ("base-16", "EC + DD", "The answer is:\n\n1C9₁₆", "1C9"),
        ("base-16", "EC + DD", "The answer is 1C9 or 1C8.", None),
    ],
)
def test_scoring_takes_one_whole_word_of_the_last_sentence(task, question, reply, answer):
    assert deduce(question, task=task, executor="cot", model=Script(reply)).answer == answer


def test_invented_rules_are_counted():
    reply = "<no_carry><2><2>2 + 2 = 11. Then 1 + 0 + 1 = 1. So the answer is 11."
    found = deduce("12 + 2", SUMS, executor="cot", model=Script(reply))
    assert (found.status, found.answer, found.invented) == ("unproved", "11", ("1 + 0 + 1 = 1.",))


def test_least_to_most_looks_each_rule_up_and_goes_on_from_a_correction():
    model = Script(
        "2 + 2 = 4. 1 + 0 = 1. So the answer is 14.",
        "2 + 2 = 11.",
        "1 + 0 + 1 = 2. So the answer is 21.",
        "<carry><1><0>1 + 0 + 1 = 2.",
    )
    found = deduce("12 + 2", SUMS, executor="ltm", model=model)
    assert (found.answer, found.invented) == ("21", ())
    assert ["Library" in seen[0]["content"] for seen in model.seen] == [False, True, False, True]
    assert model.seen[2][-2]["content"] == "2 + 2 = 11."


def test_first_order_rules():
    reply = "If Y is X's father and Z is Y's sister, Z is X's aunt. So the answer is aunt."
    examples = [("father, sister", "aunt")]
    library = learn_rules("kinship-fol", examples, model=Script(reply), draws=2)
    assert library.counts == {reply.split(" So")[0]: (2, 2)}
    assert deduce("father, sister", library).answer == "aunt"


def test_a_story():
    story = "Bo is Al's sister. Cy is Bo's child. Di is Cy's grandfather. How is Di related to Al?"
    facts = "Cy's mother is Bo. Bo's daughter is Cy.\n- Al's sister is Bo.\nCy's grandfather is Di."
    found = deduce(story, FAMILY, task="kinship-text", model=Script(facts))
    assert (found.answer, found.facts[0], len(found.facts)) == ("father", "Al's sister is Bo.", 3)
    lost = deduce(story, FAMILY, task="kinship-text", model=Script("Al's sister is Bo."))
    assert (lost.answer, lost.diagnostics[0].code) == (None, "no-path")


def test_every_occurrence_counts_and_takes_the_answers_credit():
    model = Script(*(f"1 + 1 = 2. 1 + 1 = 2. So the answer is {n}." for n in (22, 22, 21)))
    library = learn_rules("base-3", [("11 + 11", "22")], model=model, draws=3, concurrency=1)
    assert library.counts == {"1 + 1 = 2.": (6, 4)}


def test_induction_recovers_the_true_rules_from_noise(tmp_path):
    library = learn_rules("base-4", model=adder(4, 0.2), draws=900, out=tmp_path, concurrency=1)
    assert library.filter(min_count=1, min_confidence=0).precision_and_recall()[0] < 0.6
    # Two-digit sums never carry into a column that holds a 0: that leaves 25 of the 32 rules.
    assert library.precision_and_recall() == (1, 25 / 32)
    curve = learning_curve(tmp_path, get_task("base-4").examples(n=20), sizes=[10, 900])
    assert curve.points[0]["rules"] < curve.points[1]["rules"] == 25
    assert curve.points[0]["accuracy"] < curve.points[1]["accuracy"]


def test_each_draw_is_new_and_a_run_resumes(server, tmp_path):
    server.reply, server.queue = adder(3), [{"status": 500}]
    twins = [("11 + 11", "22")] * 2
    settings = {"draws": 6, **server.settings(max_retries=0)}
    with pytest.raises(ModelError, match="5 of 6 draws"):
        learn_rules("base-3", twins, out=tmp_path, **settings)
    for out in (tmp_path, None):
        assert learn_rules("base-3", twins, out=out, **settings).counts == {"1 + 1 = 2.": (12, 12)}
    assert [request["temperature"] for request in server.requests] == [1] * 7
    learn_rules("base-3", twins, seed=1, **settings)
    assert len(server.requests) == 13


@pytest.mark.parametrize("name", ["base-2", "base-11", "base-36", "kinship", "kinship-text"])
def test_generators_are_seeded(name):
    task = get_task(name)
    examples = task.examples(n=18)
    assert examples == task.examples(n=18) != task.examples(n=18, seed=1)
    assert {e.level for e in examples} == set(map(str, range(2, 5 if "base" in name else 11)))
    assert all(task.ask(example.question) for example in examples)
    if "base" in name:
        for example in examples:
            numbers = (int(n, task.base) for n in example.question.split(" + "))
            assert sum(numbers) == int(example.answer, task.base)


def test_a_task_of_the_users_own_is_checked():
    with pytest.raises(UsageError, match="must state a rule"):
        Task("mix", [("red, blue", "So the answer is purple.")], "{a} with {b} gives {c}")
    with pytest.raises(UsageError, match="is for kinship"):
        deduce("1 + 1", FAMILY, task="base-9")
    with pytest.raises(UsageError, match="9 is no digit"):
        deduce("19 + 1", SUMS)


def test_a_task_of_the_users_own_keeps_whole_values_and_their_order():
    worked = "10 minus 3 is 7. So the answer is 7."
    task = Task("less", [("10, 3", worked)], "{a} minus {b} is {c}")
    reply = "5 minus 7.5 is -2.5. 1,300 minus 50 is 1,250, and 9 minus 1 is about eight."
    assert task.rules_in(reply) == [(("5", "7.5"), "-2.5"), (("1,300", "50"), "1,250")]
    library = RuleLibrary({"5 minus 2 is 3.": (2, 2), "10 minus 3 is 7.": (2, 2)})
    found = deduce("10, 5, 2", library, task=task)
    assert (found.answer, found.missing) == (None, ("10 minus 5 is ?",))


def test_the_commands(server, tmp_path, nesy_here):
    server.reply = adder(3)
    model = ("--model", "openai/x", "--api-base", server.url)
    library, plot = tmp_path / "a.yaml", tmp_path / "curve.html"
    learned = nesy_here(
        "htt", "learn", "base-3", "--draws", 60, "--out", library, "--plot", plot, *model
    )
    assert "Precision 100.0%" in learned.stdout, learned.stderr
    assert plot.read_text().count("<svg") == 2
    assert json.loads(nesy_here("htt", "show", library, "-k", 999, "--json").stdout)["rules"] == []
    assert nesy_here("htt", "apply", library, "12 + 21").stdout.startswith("110\n")
    methods = ("-e", "solver", "-e", "cot:library=false")
    scored = json.loads(
        nesy_here("htt", "apply", library, *methods, "--limit", 9, "--json", *model).stdout
    )
    assert [row["level"] for row in scored["levels"]] == ["2", "3", "4"] * 2
    assert scored["scenarios"][1]["rules invented"] == 27


def published(shared, task, p):
    library = RuleLibrary.load(shared / "htt" / "libraries" / f"{task}_gpt-4.yaml")
    return library.filter(min_count=2, min_confidence=p)


@pytest.mark.parametrize(
    ("task", "p", "size", "precision"),
    [("base-16", 0.5, 413, 98.5), ("base-11", 0.3, 220, 90.5), ("base-9", 0.3, 124, 99.2)],
)
def test_the_published_libraries(shared, task, p, size, precision):
    library = published(shared, task, p)
    assert (len(library), round(100 * library.precision_and_recall(task)[0], 1)) == (
        size,
        precision,
    )


def test_the_solver_on_clutrr(shared, tmp_path):
    library = published(shared, "kinship", 0.7)
    (figures,) = report(evaluate(library, shared / "htt", task="kinship", out=tmp_path)).records()
    assert (len(library), figures["n"]) == (97, 1146) and figures["correct"] >= 1110
    assert {row.level for row in read_rows(tmp_path)} == set(map(str, range(2, 11)))
