"""Data sets in the shapes in which their authors publish them. The problems here are made up."""

import json
from collections import Counter

import pytest

from nesy_reason import DataError, UsageError
from nesy_reason.experiments import load_data

THREE = ("A) True", "B) False", "C) Unknown")
FOLLOWS = ("A) Follows", "B) Does not follow")
COLOURS = ("A) red", "B) blue")
TEXT, WHICH = "The door is blue.", "What colour is the door?"
PURRS, BARKS = "Al purrs.", "Al barks."


@pytest.fixture
def load(tmp_path):
    def loaded(content, name="a.json", **how):
        (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
        return load_data(tmp_path / name, **how)

    return loaded


def parts(item):
    return item.context, item.question, item.options, item.answer


ASKED = {"context": TEXT, "question": WHICH}
LABELLED = [{"label": "A", "text": "red"}, {"label": "B", "text": "blue"}]
MULTIPLE_CHOICE = {
    "keyed": {**ASKED, "choices": {"choice_1": "red", "choice_2": "blue"}, "answer": "choice_2"},
    "columns": {**ASKED, "option1": "red", "option2": "blue", "answer": "option2"},
    "objects": {**ASKED, "choices": LABELLED, "answerKey": "B"},
    "lists": {**ASKED, "choices": {"text": ["red", "blue"], "label": ["1", "2"]}, "answer": "2"},
    "stem": {"question": {"stem": f"{TEXT} {WHICH}", "choices": LABELLED}, "answerKey": "B"},
    "scores": {"input": f"{TEXT} {WHICH}", "target_scores": {"red": 0, "blue": 1}},
    "no space": {"question": f"{TEXT} {WHICH}", "options": ["A)red", "B)blue"], "correct": "B"},
    "lines": {"input": f"{TEXT} {WHICH}\nOptions:\n(A) red\n(B) blue", "target": "(B)"},
    "bullets": {"input": f"{TEXT}\n{WHICH}\nOptions:\n- red \n- blue", "target": "blue"},
    "inline": {"prompt": f"Q: {TEXT} {WHICH} (A) red (B) blue\nA:", "target": ["B"]},
    "in question": {**ASKED, "question": f"{WHICH}\nA. red\nB. blue", "answer": "B"},
    "no passage": {
        "passage": None,
        "question": f"{TEXT} {WHICH}",
        "options": ["red", "blue"],
        "label": "B",
    },
    "asked first": {"input": f"{WHICH} {TEXT}\nOptions:\n(A) red\n(B) blue", "target": "(B)"},
    "from 1": {**ASKED, "options": ["red", "blue"], "label": 2},
}


@pytest.mark.parametrize("shape", MULTIPLE_CHOICE)
def test_options(load, shape):
    (item,) = load({"name": "mine", "examples": [MULTIPLE_CHOICE[shape]]})
    assert parts(item) == (TEXT, WHICH, COLOURS, "B")


PAIRS = [{"question": PURRS, "answer": True}, {"question": BARKS, "answer": "Unknown"}]
SEVERAL = {
    "pairs": {"samples": [{"id": 7, "context": TEXT, "qa_pairs": PAIRS}]},
    "deep": {"data": [{"title": "x", "paragraphs": [{"id": 7, "context": TEXT, "qas": PAIRS}]}]},
    "by key": [{"id": 7, "theory": TEXT, "triples": {"t": {"text": TEXT}},
                "questions": dict(zip("12", PAIRS, strict=True))}],
    "texts": [{"id": 7, "context": TEXT, "questions": [
        {"id": "7-1", "text": PURRS, "label": True},
        {"id": "7-2", "text": BARKS, "label": "unk"}]}],
    "side by side": {"0": {"id": 7, "facts": [TEXT], "statements": [PURRS, BARKS],
                           "labels": ["entailment", "neutral"]}},
    "column by column": {"id": ["7-1", "7-2"], "context": [TEXT, TEXT],
                         "question": [PURRS, BARKS], "answer": ["True", "Unknown"]},
    "data frame": {"id": {"0": "7-1", "1": "7-2"}, "context": {"0": TEXT, "1": TEXT},
                   "question": {"0": PURRS, "1": BARKS}, "answer": {"0": True, "1": "Unknown"}},
    "boxed": {"rows": [{"n": n, "row": {"id": f"7-{n}", "context": TEXT, **pair}}
                       for n, pair in enumerate(PAIRS, 1)]},
    "by id": {"7-1": {"context": TEXT, **PAIRS[0]}, "7-2": {"context": TEXT, **PAIRS[1]}},
}  # fmt: skip


@pytest.mark.parametrize("shape", SEVERAL)
def test_several_questions_to_a_context(load, shape):
    assert [(item.id, *parts(item)) for item in load(SEVERAL[shape])] == [
        ("7-1", TEXT, PURRS, THREE, "A"),
        ("7-2", TEXT, BARKS, THREE, "C"),
    ]


def test_what_stands_above_the_rows(load):
    rows = [{"context": TEXT, **pair} for pair in PAIRS]
    assert [(i.id, i.level) for i in load({"id": "x", "depth": "d3", "rows": rows})] == [
        ("1", "d3"),
        ("2", "d3"),
    ]
    with pytest.raises(DataError, match="under train and test"):
        load({"train": rows, "test": rows[:1]})
    assert len(load({"train": rows, "test": rows[:1]}, columns="rows=test")) == 1


def test_ids_that_start_again_in_each_group(load):
    group = {"samples": [{"id": 1, "context": TEXT, **PAIRS[0]}]}
    assert [item.id for item in load([group, group])] == ["1-1", "2-1"]


@pytest.mark.parametrize(
    ("row", "question"),
    [
        ({"input": f"{TEXT}\nOptions:\n- a\n- b", "target": "a"}, "Which of the options is true?"),
        ({"input": f"{TEXT} It has a\n(A) key\n(B) bell", "target": "A"}, "It has a ...?"),
        ({"puzzle": TEXT, "solution": {"door": "blue"}}, "What is the whole table?"),
        ({"context": TEXT, "answer": True}, None),
    ],
)
def test_a_text_that_asks_nothing(load, row, question):
    assert parts(*load([row]))[:2] == (TEXT, question)


def test_facts_beside_rules_and_a_query_beside_its_text(load):
    (joined,) = load([{"facts": ["Al is a cat."], "rules": ["Cats purr."], **PAIRS[0]}])
    assert joined.context == "Al is a cat.\n\nCats purr."
    (item,) = load([{"question": TEXT, "query": PURRS, "answer": "False"}])
    assert parts(item) == (TEXT, PURRS, THREE, "B")


@pytest.mark.parametrize(
    ("gold", "kept"),
    [
        ("2 + 2 = <<2+2=4>>4\n#### 1,004", "1,004"),
        (r"So it is $\boxed{\frac{3}{4}}$.", "3/4"),
        (1, "1"),
        (12.5, "12.5"),
        ("2026-03-01", "2026-03-01"),
        ("Ada", "Ada"),
        ("Unknown", "Unknown"),
        (["Ada", "Bo"], '["Ada", "Bo"]'),
        ({"Ada": "cat", "Bo": "dog"}, "Ada | cat\nBo | dog"),
        ({"header": ["n", "pet"], "rows": [[1, "cat"], [2, "dog"]]}, "1 | cat\n2 | dog"),
    ],
)
def test_a_gold_value_beside_verdicts(load, gold, kept):
    asked = "What is it? Give it exactly."
    value, verdict = load([{"question": f"{TEXT} {asked}", "answer": gold}, {**ASKED, **PAIRS[0]}])
    assert parts(value) == (TEXT, asked, (), kept)
    assert parts(verdict) == (TEXT, PURRS, THREE, "A")
    assert load_data([value, verdict]) == [value, verdict]


def test_a_table_to_fill_loses_only_the_words_on_format(load):
    clues, table = "Match them.\n\nClues:\n1. Ada has the cat.", "Fill the table.\nAda | pet"
    text = f"{clues}\n\nGive your answer in this format:\nSteps:\n{table}\n"
    (item,) = load(f'question,answer\n"{text}","Ada | cat"', "a.csv")
    assert parts(item) == (clues, table, (), "Ada | cat")


def test_an_argument_is_valid_if_its_last_sentence_follows(load):
    text = '"Cats purr. Al purrs. Hence, Al is a cat."\nIs the argument valid or invalid?'
    (item,) = load([{"input": f"{text}\nOptions:\n- valid\n- invalid", "target": "invalid"}])
    assert parts(item) == ("Cats purr. Al purrs.", "Al is a cat.", FOLLOWS, "B")


def labelled(*labels, **more):
    return [{"context": TEXT, "question": PURRS, "label": label, **more} for label in labels]


def test_what_no_means(load):
    def golds(labels, **how):
        return [(item.options, item.answer) for item in load(labelled(*labels), **how)]

    with pytest.raises(DataError, match=r"record 2: the answer 'no' .* --no-means"):
        golds(["yes", "no"])
    assert golds(["yes", "no"], no_means="false") == [(THREE, "A"), (THREE, "B")]
    for labels, how in (["yes", "no"], "does-not-follow"), (["entailment", "not_entailment"], None):
        assert golds(labels, no_means=how) == [(FOLLOWS, "A"), (FOLLOWS, "B")]
    assert golds(["no", "unknown"]) == [(THREE, "B"), (THREE, "C")]
    assert golds([True, False]) == golds([1, 0]) == [(THREE, "A"), (THREE, "B")]
    with pytest.raises(UsageError, match="does-not-follow"):
        golds(["no"], no_means="nope")


def test_golds_that_count_the_options(load):
    def letters(*labels, options=("x", "y", "z"), **how):
        return "".join(i.answer for i in load(labelled(*labels, options=options), **how))

    assert (letters(0, 1), letters(1, 3)) == ("AB", "AC")
    assert letters(2, 1, options=["2", "7", "1"]) == "AC"
    with pytest.raises(DataError, match="answer_from_0"):
        letters(1, 2)
    assert letters(1, 2, columns="answer_from_0=label") == "BC"


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (labelled(0, 1, 2), "record 3: the answer '2'"),
        ([{**ASKED, "answer": "01/02/2024"}], "day or its month first"),
        ([{**ASKED, "question": "When is it due?", "answer": 46095}], "a spreadsheet's number"),
        (PAIRS, "record 1: there is no context"),
        ({"data": [{"x": TEXT, "y": "True"}]}, "It has: x, y.*--columns context=NAME"),
    ],
)
def test_what_is_ambiguous_is_refused(load, rows, cause):
    with pytest.raises(DataError, match=cause):
        load(rows)


def test_columns_map_any_other_layout(load):
    row = {"One": "Al is a cat.", "two": ["Cats purr."], "meta": {"q": PURRS, "y": [True]}}
    columns = {"context": ["One", "two"], "question": "meta.q", "answer": "meta.y.0"}
    (item,) = load({"data": [row]}, columns=columns)
    assert parts(item) == ("Al is a cat.\n\nCats purr.", PURRS, THREE, "A")
    table = f"Given;To show;label;Verdict\n{TEXT};{PURRS};x;False"
    (item,) = load(table, "a.csv", columns="context=Given,question=To show,answer=Verdict")
    assert parts(item) == (TEXT, PURRS, THREE, "B")
    with pytest.raises(DataError, match="no column Verdikt"):
        load(table, "a.csv", columns="context=Given,question=To show,answer=Verdikt")
    with pytest.raises(UsageError, match="Did you mean 'context'"):
        load([row], columns="contxt=One")


def test_a_dry_run_shows_the_first_problem(tmp_path, nesy_here):
    (tmp_path / "mine.csv").write_text(f"story,asked,y\n{TEXT},{PURRS},No")
    how = ["--columns", "question=asked,answer=y", "--no-means", "does-not-follow"]
    shown = nesy_here("sweep", tmp_path / "mine.csv", "--dry-run", *how).stdout
    for line in (f"context   {TEXT}", f"question  {PURRS}", "answer    B) Does not follow"):
        assert line in shown


PUBLISHED = {
    "bbh_formal_fallacies.json": {2: 30},
    "bbh_logical_deduction_three_objects.json": {3: 30},
    "bbh_web_of_lies.json": {3: 30},
    "gridpuzzle.csv": {0: 20},
    "gsm8k.jsonl": {0: 60},
    "logicbench_bqa.json": {3: 40},
    "logicbench_mcqa.json": {4: 20},
    "multi_logieval.json": {3: 15},
}


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_files(shared, name):
    items = load_data(shared / "published" / name, no_means="false")
    assert Counter(len(item.options) for item in items) == PUBLISHED[name]
    assert all(item.question and item.question not in item.context for item in items)
