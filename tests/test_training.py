"""The training stories, and the scripts around them that need no PyTorch."""

import importlib
import json
import random
from pathlib import Path

import pytest

from nesy_reason.english.sentences import split_sentences

ROOT = Path(__file__).parent.parent


@pytest.fixture
def stories(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "training")
    return importlib.import_module("stories")


@pytest.fixture
def shipped(stories):
    return list(stories.read_stories(sorted(stories.DATA.glob("*.txt"))))


def test_a_sample_of_the_stories_has_no_fault_and_a_wrong_answer_is_one(stories, shipped):
    faults = importlib.import_module("validate").faults
    assert [fault for story in shipped[::60] for fault in faults(story)] == []
    pairs = (stories.Pair("Al is 3.", "age(al) = 3"), stories.Pair("How old?", "find age(al)"))
    assert list(faults(stories.Story("here", pairs, "4"))) == ["the solver gives 3, not 4"]
    asked = (pairs[0], stories.Pair("Is Al 4?", "age(al) = 4"))
    assert list(faults(stories.Story("here", asked, "True"))) == [
        "the solver gives False, not True"
    ]


def test_no_scored_problem_is_a_training_story(shipped):
    trained = {frozenset(pair.sentence for pair in story.premises) for story in shipped}
    for path in (ROOT / "benchmarks").glob("[ps]*_test.jsonl"):
        for record in map(json.loads, path.read_text("utf-8").splitlines()):
            assert frozenset(split_sentences(record["context"])) not in trained, record["id"]


def test_a_variation_changes_sentence_and_formula_alike(stories, tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text("Tove is 40. ==> age(tove) = 40\nIs she old? ==> old(tove)\nanswer: Unknown\n")
    [story] = stories.read_stories([path])
    varied = stories.vary(story, random.Random(1))
    name, _, age = varied.pairs[0].sentence.rstrip(".").lower().split()
    assert name != "tove" and age != "40" and varied.answer is None
    assert [pair.formula for pair in varied.pairs] == [f"age({name}) = {age}", f"old({name})"]


def test_a_line_with_no_formula_is_named(stories, tmp_path):
    (tmp_path / "mine.txt").write_text("A. ==> a\n\nB.\n")
    with pytest.raises(ValueError, match=r"mine\.txt:3"):
        list(stories.read_stories([tmp_path / "mine.txt"]))
