import pytest
from support import ASP

from nesy_reason import run_program
from nesy_reason.core.thinking import blank_thinking

DRAFT = "Let me try.\nFacts:\nfish(tom).\nQuery:\nfish(tom).\n"


@pytest.mark.parametrize(
    "form",
    [
        "<think>{}</think>{}",
        "{}</think>\n{}",
        "<THINKING>{}</THINKING>\n<answer>\n{}</answer>",
        "<think>a <think> b </reasoning>{}</think>{}",
        "<seed:think>{}</seed:think>{}",
        "[THINK]{}[/THINK]{}",
        "{}[/THINK]{}",
        "◁think▷{}◁/think▷{}",
        "<|begin_of_thought|>{}<|end_of_thought|>\n<|begin_of_solution|>{}<|end_of_solution|>",
        "<|START_THINKING|>{}<|END_THINKING|><|START_RESPONSE|>{}<|END_RESPONSE|>",
        "<|channel|>analysis<|message|>{}<|end|><|start|>assistant"
        "<|channel|>final<|message|>{}<|return|>",
        "analysis{}assistantfinal{}",
        "<|channel>thought\n{}<channel|>{}",
        "Here is my thought process:\n{}Here is my response:\n{}",
        "Here are my reasoning steps:\n{}[BEGIN FINAL RESPONSE]\n{}[END FINAL RESPONSE]",
        "Thinking...\n{}...done thinking.\n\n{}",
    ],
)
def test_thinking_is_no_part_of_the_program(form):
    reply = form.format(DRAFT, ASP)
    result = run_program(reply, "asp")
    assert (result.answer, result.diagnostics) == ("False", ())
    assert reply.split("\n")[result.proof[0].line - 1] == "cat(tom)."


def test_thinking_that_is_cut_off_leaves_nothing():
    assert not blank_thinking("[THINK]" + DRAFT).strip()


@pytest.mark.parametrize(
    "text",
    [
        'tag("<think>").\nkept.\ntag("</think>").',
        "f = Function([thought] -> [bool])",
        "analysis(done).",
        "Thinking...\np(a).",
    ],
)
def test_code_that_only_resembles_thinking_stays(text):
    assert blank_thinking(text) == text
