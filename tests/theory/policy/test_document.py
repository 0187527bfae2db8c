import re

import pytest

from nesy_reason.theory.policy.document import passages_of, sections_of


@pytest.mark.parametrize(
    ("text", "passages"),
    [
        ("One **is** here. Two is\nhere.", ["One is here.", "Two is here."]),
        (
            "Fees:\n- For members:\n  - 2 euros a day\n  - 9 euros a week\n- Others pay 4.",
            [
                "Fees: For members: 2 euros a day",
                "Fees: For members: 9 euros a week",
                "Fees: Others pay 4.",
            ],
        ),
        ("We ship to:\n* Peru\n* New Zealand", ["We ship to: Peru; New Zealand"]),
        ("3. Pay first.\n4. Clause 3 is waived.", ["(3) Pay first.", "(4) Clause 3 is waived."]),
        (
            "# Fees\n| Zone | Fee |\n|---|---|\n| EU | $4 |\n| US | |",
            ["Fees: Zone: EU; Fee: $4", "Fees: Zone: US"],
        ),
        ("RETURNS\r\n• Within 30 days\r\n• Unused", ["RETURNS", "Within 30 days", "Unused"]),
        (
            "    Indented text is text.\n\n> So is a quote.",
            ["Indented text is text.", "So is a quote."],
        ),
        (
            "# Rules\n## No refunds on sale items\n## End\nBye.",
            ["No refunds on sale items", "Bye."],
        ),
    ],
)
def test_each_passage_can_be_read_alone(text, passages):
    assert [text for section in sections_of(text) for text in section.texts] == passages


def test_sections_are_named_by_their_headings_and_long_ones_are_cut():
    long = "\n\n".join(f"Rule number {n} holds for every order." for n in range(300))
    sections = sections_of(f"Hello.\n# A\nx.\n## B\ny.\n# C\n{long}")
    assert [each.title for each in sections] == ["Opening", "A", "A > B", "C", "C (part 2)"]
    assert sum(len(each.passages) for each in sections) == 303


def test_a_message_keeps_its_headings():
    assert passages_of("# Full refund\nAsk us.\n\n[1]: free") == (
        "Full refund",
        "Ask us.",
        "[1]: free",
    )


@pytest.mark.parametrize("name", ["support", "baggage"])
def test_no_word_of_a_real_policy_is_lost(shared, name):
    text = (shared / "policies" / f"{name}.md").read_text("utf-8")
    kept = " ".join(part for each in sections_of(text) for part in (each.title, *each.texts))
    assert set(re.findall(r"\w+", text)) <= set(re.findall(r"\w+", kept))
