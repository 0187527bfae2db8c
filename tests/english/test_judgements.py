import pytest

from nesy_reason.english.judgements import judgements


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ("yes", "YES YES"),
        ("**Yes.** Both match.", "YES YES"),
        ("Answer: No", "NO NO"),
        ("yes\nno", "YES NO"),
        ("Here you are:\n\n1. **Yes**\n- Pair 2: no, it is reversed", "YES NO"),
        ('{"1": "no", "2": "yes"}', "NO YES"),
        ("| 1 | yes |\n| 2 | yes |", "YES YES"),
        ("1: yes, both say that Tom is not a fish\n2: yes", "YES YES"),
        ("1: yes", "YES NEITHER"),
        ("1: yes\n2: yes\nOn reflection:\n1: no", "NO YES"),
        ("1: yes, but the bound differs\n2: yes or no", "NEITHER NEITHER"),
        ("Yes.\nHowever, the second is reversed.", "NEITHER NEITHER"),
        ("Yesterday I would have agreed.", "NEITHER NEITHER"),
        ("Not sure.", "NEITHER NEITHER"),
        ("True", "NEITHER NEITHER"),
        ("", "NEITHER NEITHER"),
    ],
)
def test_replies(reply, said):
    assert " ".join(each.said.name for each in judgements(reply, 2)) == said


def test_a_no_keeps_its_reason():
    assert judgements("1: No - the order is reversed.", 1)[0].reason == "the order is reversed"
