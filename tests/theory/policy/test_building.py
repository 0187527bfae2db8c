import asyncio
from pathlib import Path

import pytest
from policy_support import DOCUMENT, REPLIES, VOCABULARY, Builder
from support import codes

from nesy_reason import ModelError, NesyError, Policy, Reply, UsageError

HEAVY_GOLD = {"tier": "gold", "weight": 12}
FIXTURE = Path(__file__).parents[2] / "fixtures" / "policy-built-1.yaml"


def postage(policy, **record):
    return policy.decide(record, "find postage").value


@pytest.fixture(scope="module")
def built():
    return Policy.from_text(DOCUMENT, model=Builder())


def test_an_exception_in_another_section_overrides_and_cites_its_passage():
    model = Builder()
    policy = Policy.from_text(DOCUMENT, model=model)
    assert sorted(model.asked) == ["Members", "Parcel post", "Postage", "vocabulary"]
    assert (policy.diagnostics, policy.usage.calls) == ([], 4)
    result = policy.decide(HEAVY_GOLD, "find postage")
    assert (result.value, result.proof[-1].sentence) == (0, "Gold members pay no postage.")
    assert postage(policy, tier="basic", weight=12) == 9
    left_out = [(each.text, each.left_out) for each in policy.source.left_out]
    assert left_out == [("Welcome to our shop.", "A greeting.")]


@pytest.mark.parametrize("mark", ["[2] ", "\\* ", "#1 ::: "])
def test_a_passage_may_open_with_any_mark(mark, tmp_path):
    text = "\ufeff" + DOCUMENT.replace("Gold", f"{mark}Gold").replace("\n", "\r\n")
    Policy.from_text(text, model=Builder()).save(tmp_path / "post.yaml")
    again = Policy.from_text(text, previous=Policy.load(tmp_path / "post.yaml"))
    assert (again.diagnostics, postage(again, **HEAVY_GOLD)) == ([], 0)


def test_a_saved_build_opens_again(built, tmp_path):
    built.save(tmp_path / "post.yaml")
    for path in (tmp_path / "post.yaml", FIXTURE):
        opened = Policy.load(path)
        assert (opened.program, opened.source) == (built.program, built.source)


def test_a_model_that_gives_the_whole_program_each_time_still_builds_it():
    program = VOCABULARY.partition("Plan:")[0] + (
        "Rules:\ndefault postage = 5 ::: Postage is 5 euros.\n"
        "heavy: postage = 9 when weight > 10 ::: A parcel over 10 kg costs 9 euros postage.\n"
        "overrides heavy: postage = 0 when tier == gold ::: Gold members pay no postage.\n"
    )
    policy = Policy.from_text(DOCUMENT, model=lambda _: f"Here it is:\n```\n{program}```")
    assert (postage(policy, **HEAVY_GOLD), policy.program.count("heavy")) == (0, 2)
    assert [each.text for each in policy.source.left_out] == ["Welcome to our shop."]


@pytest.mark.parametrize(
    ("slip", "complaint"),
    [
        (("weight >", "wieght >"), "Did you mean weight?"),
        (("= 9", "= 19"), "does not hold 19"),
        (("default postage = 5 ::: [1]\n", ""), "Passage [1] is passed over"),
        (("Rules:", "Facts:\ntier == gold ::: [1]\nRules:"), "no facts of a case"),
    ],
)
def test_a_fault_goes_back_to_its_section_alone(slip, complaint):
    model = Builder(Postage=[REPLIES["Postage"].replace(*slip), REPLIES["Postage"]])
    policy = Policy.from_text(DOCUMENT, model=model)
    assert (len(model.asked), policy.diagnostics) == (5, [])
    assert any(complaint in messages[-1]["content"] for messages in model.seen)


def test_a_clash_between_sections_is_sent_back_with_the_other_rules():
    clashing = REPLIES["Members"].replace(" overrides heavy", "")
    model = Builder(Members=[clashing, REPLIES["Members"]])
    assert postage(Policy.from_text(DOCUMENT, model=model), **HEAVY_GOLD) == 0
    assert "heavy: postage = 9" in model.seen[-1][-1]["content"]


def test_a_doubt_is_kept_for_review_until_its_line_is_edited():
    model = Builder(Postage=REPLIES["Postage"].replace("= 9", "= 19"))
    policy = Policy.from_text(DOCUMENT, model=model)
    assert "foreign-number" in codes(policy)
    assert policy.decide({"tier": "basic", "weight": 12}, "find postage").status == "suspect"
    asking = "Facts:\nweight == 12\ntier == basic\nQuery:\nfind postage"
    asked = policy.ask("As a basic member, what is the postage on 12 kg?", model=lambda _: asking)
    assert (asked.status, asked.usage.calls) == ("suspect", 1)
    policy.program = policy.program.replace("= 19", "= 9")
    assert policy.diagnostics == []


@pytest.mark.parametrize(
    "reply",
    ["Rules:\npostage = = 0 ::: [1]", "I cannot help.", Reply("Rules:", stop_reason="length")],
)
def test_a_section_that_fails_is_listed_and_is_all_that_a_rerun_pays_for(reply):
    policy = Policy.from_text(DOCUMENT, model=Builder(Members=reply))
    assert [each.text for each in policy.source.passages if each.failed] == [
        "Gold members pay no postage."
    ]
    assert codes(policy) == ["sentence-not-translated"]
    assert policy.decide(HEAVY_GOLD, "find postage").status == "suspect"
    model = Builder()
    again = Policy.from_text(DOCUMENT, previous=policy, model=model)
    assert (model.asked, again.diagnostics, postage(again, **HEAVY_GOLD)) == (["Members"], [], 0)


def test_after_an_outage_the_cache_has_every_other_reply():
    with pytest.raises(ModelError, match="down"):
        Policy.from_text(DOCUMENT, model=Builder(True, Postage=ModelError("down")))
    model = Builder(True)
    Policy.from_text(DOCUMENT, model=model)
    assert model.asked == ["Postage"]
    Policy.from_text(DOCUMENT.replace("no postage", "no postage at all"), model=model)
    assert model.asked == ["Postage", "vocabulary", "Members"]


def test_an_unchanged_document_costs_nothing_and_changes_nothing(built):
    again = Policy.from_text(DOCUMENT, previous=built)
    assert (again.program, again.source, again.usage.calls) == (built.program, built.source, 0)


def test_a_rerun_keeps_edits_remarks_and_cases(built):
    edited = built.copy()
    edited.program = (
        built.program.replace("weight > 10", "weight >= 10")
        + "require weight > 0 ::: Ours. # checked in May\n"
    )
    edited.add_case(HEAVY_GOLD, "find postage")
    model = Builder(Postage=REPLIES["Postage"].replace("= 5", "= 6"))
    again = Policy.from_text(DOCUMENT.replace("5 euros", "6 euros"), previous=edited, model=model)
    assert (model.asked, again.diagnostics, again.cases) == (["Postage"], [], edited.cases)
    changed = edited.program.replace("= 5 ::: Postage is 5", "= 6 ::: Postage is 6")
    assert sorted(again.program.splitlines()) == sorted(changed.splitlines())


def test_an_edit_whose_passage_changed_is_kept_and_flagged(built):
    edited = built.copy()
    edited.program = built.program.replace("tier == gold", "tier == gold and weight < 30")
    model = Builder(Members="free overrides heavy: postage = 1 when tier == gold ::: [1]")
    text = DOCUMENT.replace("no postage", "1 euro")
    again = Policy.from_text(text, previous=edited, model=model)
    assert "weight < 30" in again.program
    assert codes(again) == ["edit-outdated"]


def test_sections_come_and_go_and_may_add_to_the_vocabulary(built):
    reply = (
        "Declarations:\nTier = basic | staff\nRules:\n"
        "own overrides heavy: postage = 2 when tier == staff ::: [1]"
    )
    text = DOCUMENT.partition("## Members")[0] + "## Staff\nStaff pay 2 euros postage."
    again = Policy.from_text(text, previous=built, model=Builder(Staff=reply))
    assert (postage(again, tier="staff"), postage(again, **HEAVY_GOLD)) == (2, 9)


@pytest.mark.parametrize(
    ("text", "model", "cause"),
    [
        ("word " * 10_001, Builder(), "50,005 characters.*limit of 50,000"),
        (" \n---\n", Builder(), "empty"),
        (Path("policy.md"), Builder(), "must be text"),
        (DOCUMENT, None, "embedded model is too small"),
        (DOCUMENT, "local:small", "embedded model is too small"),
    ],
)
def test_what_cannot_work_is_refused_before_any_call(text, model, cause):
    with pytest.raises(UsageError, match=cause):
        Policy.from_text(text, model=model)


def test_a_local_model_of_ones_own_gets_a_warning_first(tmp_path):
    with pytest.warns(UserWarning, match="small model"), pytest.raises(NesyError):
        Policy.from_text(DOCUMENT, model=f"local:{tmp_path / 'absent.gguf'}")


def test_no_vocabulary_is_an_error():
    with pytest.raises(NesyError, match="vocabulary could not be settled"):
        Policy.from_text(DOCUMENT, model=lambda _: "I would rather not.")


def test_the_async_form_shows_progress(built, capsys):
    policy = asyncio.run(Policy.afrom_text(DOCUMENT, model=Builder(), progress=True))
    assert policy.program == built.program
    assert "3/3" in capsys.readouterr().err
