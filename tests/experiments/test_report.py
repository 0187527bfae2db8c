"""Figures worked out by hand, and text that must stay text."""

import csv
import io
import json
import shutil
from dataclasses import replace

import pytest
from support import ASP, CATS, FISH, Script, nesy

from nesy_reason.experiments import generate, report, statistics, sweep
from nesy_reason.plugins import Check, Finding

ITEMS = generate(10, depth=1)
NASTY = "=cmd|<img src=x onerror=\"document.title='hit'\"></script>\\input{x}&_%"


def scripted(items, broken=0, wrong=0):
    def model(messages):
        place = next(n for n, i in enumerate(items) if i.context in messages[-1]["content"])
        if place < broken:
            return f"Facts:\n{NASTY}(\n"
        lost = "Facts:\nA(B, True)\nQuery:\nC(B, True)"
        return lost if place < broken + wrong else items[place].reply

    return model


@pytest.fixture
def run(tmp_path):
    items = [replace(ITEMS[0], id=NASTY, context=ITEMS[0].context + NASTY), *ITEMS[1:]]
    models = {"good": scripted(items), NASTY: scripted(items, broken=3, wrong=2)}
    return sweep(items, out=tmp_path / "run", models=models, scenarios="logic-lm").folder


def test_the_papers_three_measures(run):
    figures = json.loads(nesy("report", run, "--json").stdout)
    assert [
        (s["overall_acc"], s["exec_rate"], s["exec_acc"], s["invalid"])
        for s in figures["scenarios"]
    ] == [(0.5, 0.7, 5 / 7, 3), (1, 1, 1, 0)]
    (test,) = figures["comparisons"]
    assert (test["only_this_right"], test["only_baseline_right"]) == (5, 0)
    assert test["p"] == pytest.approx(1 / 16)
    assert "50.00 (23.7–76.3)" in nesy("report", run).stdout


class Marked(Check):
    code = "marked"
    withholds = ("rules", "asp")

    def find(self, alignment):
        return [Finding("Marked.")] if "Mark" in alignment.problem.text else []

    def matters(self, finding, stakes):
        return True


def test_trust(tmp_path):
    unknown = ASP.replace("-fish(X) :- mammal(X).", "")
    no_rule = "Every cat is a mammal. Tom is a cat."
    cases = [
        (CATS, "False", ASP),
        (CATS, "False", ASP),
        (CATS, "True", ASP),
        (no_rule, "False", unknown),
        (CATS, "Unknown", "junk("),
        *((f"{CATS} Mark is a cat.", gold, ASP) for gold in ("False", "True", "Unknown")),
    ]
    data = [{"context": text, "question": FISH, "answer": gold} for text, gold, _ in cases]
    mine = {"mine": {"language": "asp", "max_repairs": 0, "checks": [Marked()]}}
    model = Script(*(reply for *_, reply in cases))
    made = report(sweep(data, out=tmp_path, models=model, scenarios=mine, concurrency=1))
    figures = json.loads(made.render("json"))
    expected = {"correct": 2, "wrong": 1, "wrong_unknown": 1, "refused": 4, "answer_rate": 0.5}
    expected |= {"answer_acc": 0.5, "majority_acc": 0.5, "withheld_right": 1, "withheld_wrong": 2}
    assert {name: figures["scenarios"][0][name] for name in expected} == expected
    assert ("marked", 1, 2) in [(c["check"], c["right"], c["wrong"]) for c in figures["withheld"]]
    assert "(always False)" in made.render() and "Would be wrong" in made.render()
    assert "Errors per problem" not in made.render("html")


def test_statistics_match_their_definitions():
    assert statistics.wilson(48, 50) == pytest.approx((0.8654, 0.9890), abs=1e-4)
    assert statistics.wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert statistics.mcnemar(2, 8) == pytest.approx(2 * (1 + 10 + 45) / 1024)
    assert statistics.mcnemar(0, 0) == statistics.mcnemar(30000, 30000) == 1
    assert statistics.holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])


def test_text_stays_text(run):
    made = report(run)
    assert next(csv.DictReader(io.StringIO(made.render("csv"))))["model"] == "'" + NASTY
    latex = made.render("latex")
    assert r"\textbackslash{}input\{x\}\&\_\%" in latex and r"\input" not in latex
    assert "<img" not in made.render("markdown") + made.render("html")
    assert r"=cmd\|&lt;img" in made.render("markdown")


def test_two_runs_are_kept_apart(run, tmp_path):
    other = shutil.copytree(run, tmp_path / "other")
    assert [record["n"] for record in report(run, other, run).records()] == [10] * 4


def test_a_report_never_replaces_its_run(run):
    assert nesy("report", run, "--format", "csv", "--out", run / "results.jsonl").returncode == 2
    assert len(report(run).records()) == 2


def test_a_folder_that_is_no_run(tmp_path):
    done = nesy("report", tmp_path)
    assert (done.returncode, "is not a run" in done.stderr) == (2, True)


def test_the_page_in_a_real_browser(run, tmp_path):
    browsers = pytest.importorskip("playwright.sync_api")
    binary = shutil.which("chromium") or shutil.which("google-chrome")
    if binary is None:
        pytest.skip("no chromium on the PATH")
    assert nesy("report", run, "--out", tmp_path / "a.html").returncode == 0
    with browsers.sync_playwright() as driver:
        page, faults, fetched = driver.chromium.launch(executable_path=binary).new_page(), [], []
        page.on("pageerror", lambda fault: faults.append(fault))
        page.on("request", lambda request: fetched.append(request.url))
        page.goto((tmp_path / "a.html").as_uri())
        detail = browsers.expect(page.locator(".detail"))
        assert page.locator("svg").count() == 4
        page.get_by_label("Problem", exact=True).fill(str(page.evaluate(_PLACE, NASTY) + 1))
        page.keyboard.press("Tab")
        detail.to_contain_text(NASTY)
        detail.to_contain_text("could not be read")
        page.get_by_role("button", name="good").click()
        detail.to_contain_text("Because:")
        grid = page.locator(".grid .pick")
        grid.click(position={"x": grid.bounding_box()["width"] * 0.95, "y": 5})
        browsers.expect(page.get_by_label("Problem", exact=True)).to_have_value("10")
        assert (page.title(), page.locator("img").count(), faults) == ("Report: run", 0, [])
        assert all(url.startswith(("file:", "data:")) for url in fetched)


_PLACE = "id => JSON.parse(document.querySelector('script.index').textContent).ids.indexOf(id)"
