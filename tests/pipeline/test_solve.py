"""The pipeline, with scripted replies and real solvers."""

import pytest
from support import ASP, CATS, CSP, FISH, FOL, LOGIC_LM, Script, codes

from nesy_reason import (
    Exemplar,
    Model,
    NesyError,
    Reply,
    Result,
    Translator,
    Usage,
    UsageError,
    solve,
    solve_many,
    translate,
    validate,
)
from nesy_reason.languages import LANGUAGES

QUEUE = ("Ann, Bo and Cy queue. Ann is before Bo. Bo is before Cy.", "Who is last?")
LEVELS = ["no-context", "text", "prog", "comment"]


@pytest.mark.parametrize(
    ("language", "reply"), [("asp", ASP), ("logic-lm", LOGIC_LM), ("fol", FOL)]
)
@pytest.mark.parametrize("auto", [False, True])
def test_the_proof_is_in_the_users_sentences(language, reply, auto):
    result = solve(CATS, FISH, language="auto" if auto else language, model=lambda _: reply)
    assert (result.answer, result.language, codes(result)) == ("False", language, [])
    assert sorted(step.sentence for step in result.proof) == [
        "Every cat is a mammal.",
        "No mammal is a fish.",
        "Tom is a cat.",
    ]
    assert [attempt.reply for attempt in result.attempts] == [reply]
    assert Result.model_validate_json(result.model_dump_json()) == result


@pytest.mark.parametrize(
    "ending",
    [
        "Is Tom a fish?",
        "True or false: Tom is a fish.",
        "Tom is a fish. True or false?",
        "Is the following statement true or false? Tom is a fish.",
    ],
)
def test_the_text_may_end_with_the_question(ending):
    model = Script(FOL)
    assert solve(f"{CATS} {ending}", model=model).answer == "False"
    assert f"Problem:\n{CATS}\nQuestion:" in model.seen[0][-1]["content"]


@pytest.mark.parametrize(
    ("options", "question", "choice"),
    [
        (["A) True", "B) False"], "Tom is a fish.", "B"),
        (["no", "yes"], "Tom is a fish.", "A"),
        (["A) True", "B) False", "C) Uncertain"], "Tom is a pet.", "C"),
        (["A) True", "B) False"], "Tom is a pet.", None),
    ],
)
def test_an_answer_picks_the_option_that_spells_it(options, question, choice):
    reply = FOL.replace("Fish(tom)", "Pet(tom)") if "pet" in question else FOL
    result = solve(CATS, question, options=options, model=lambda _: reply)
    assert (result.status, result.choice) == ("ok", choice)


def test_a_puzzle_goes_to_a_constraint_language():
    model = Script(CSP)
    result = solve(*QUEUE, options=["Ann", "Cy"], model=model)
    assert (result.language, result.choice, result.answer) == ("csp", "B", None)
    assert "B) Cy" in model.seen[0][-1]["content"]
    assert solve(*QUEUE, options=["Ann", "Cy", "Bo"], model=model).status == "suspect"


@pytest.mark.parametrize(
    ("question", "reply"),
    [("What is the capital of Peru?", FOL), ("Write a poem.", "NOT LOGIC: it is a request.")],
)
def test_not_logic(question, reply):
    result = solve("It was a lovely day.", question, model=lambda _: reply)
    assert (result.status, result.answer) == ("not_logic", None)
    assert result.diagnostics[0].message


def test_repair_sends_the_message_back_and_keeps_every_attempt():
    model = Script(ASP.replace("cat(tom)", "cat(Tom)"), ASP)
    result = solve(CATS, FISH, language="asp", model=model)
    assert (result.answer, [a.purpose for a in result.attempts]) == (
        "False",
        ["translate", "repair"],
    )
    assert "write tom" in model.seen[1][-1]["content"]


def test_a_repair_that_makes_things_worse_is_dropped():
    partial = ASP.replace("mammal(X) :- cat(X).\n", "")
    result = solve(CATS, FISH, language="asp", model=Script(partial, "oops(", "oops("))
    assert (result.status, result.answer, result.candidate) == ("suspect", None, "Unknown")
    assert (result.program, len(result.attempts)) == (partial, 3)


def test_a_real_contradiction_is_not_repaired_away():
    clash = ASP.replace("cat(tom).", "cat(tom).\nfish(tom).")
    result = solve(f"{CATS} Tom is a fish.", FISH, language="asp", model=Script(clash, ASP))
    assert result.status == "inconsistent"


def test_sentences_redoes_only_the_faulty_line():
    model = Script(
        "mammal(X) :- cat(X).",
        "```\nfish(X) :- mammal(X).\n```",
        "cat(tom).",
        "fish(tom).",
        "-fish(X) :- mammal(X).",
    )
    result = solve(CATS, FISH, language="asp", strategy="sentences", model=model)
    assert (result.answer, len(model.seen)) == ("False", 5)
    assert model.seen[0][-1]["content"] == "Every cat is a mammal."
    assert model.seen[4][-1]["content"].endswith("No mammal is a fish.")


class Sampled(Model):
    def __init__(self, *replies):
        self.replies, self.requests = replies, []

    def generate(self, request):
        self.requests.append(request)
        return Reply(self.replies[request.draw], Usage(prompt_tokens=3, cost=0.5))


def test_voting():
    says_true = ASP.replace("-fish", "fish")
    settings = {"language": "asp", "checks": False, "max_repairs": 0}
    model = Sampled(says_true, ASP, "junk(", ASP, ASP.replace("Rules:", "-cat(tom).\nRules:"))
    result = solve(CATS, FISH, model=model, samples=5, **settings)
    assert (result.answer, result.votes, result.usage.cost) == (
        "False",
        {"False": 2, "True": 1},
        2.5,
    )
    assert all(request.temperature > 0 for request in model.requests)
    tied = solve(CATS, FISH, model=model, samples=2, **settings)
    assert (tied.status, tied.answer) == ("undecided", None)
    assert solve(CATS, FISH, model=Script(ASP, FOL), language=["asp", "fol"]).votes == {"False": 2}


def test_the_fallback_is_never_passed_off_as_proved():
    result = solve(
        CATS,
        FISH,
        model=Script("junk(", "Tom is a mammal.\nAnswer: False"),
        max_repairs=0,
        fallback="cot",
    )
    assert (result.status, result.answer, result.choice, result.candidate) == (
        "unproved",
        None,
        None,
        "False",
    )
    assert len(solve(CATS, FISH, model=Script(FOL), fallback="cot").attempts) == 1


@pytest.mark.parametrize(
    "reply", [Reply(ASP, stop_reason="length"), "<think>hm</think>", "<think>and so"]
)
def test_truncated(reply):
    assert solve(CATS, FISH, language="asp", model=lambda _: reply).status == "truncated"


@pytest.mark.parametrize("language", LANGUAGES.built_in)
def test_context_levels(language):
    shown = {}
    for level in LEVELS:
        messages = Translator(language=language, context_level=level, model=str).prompt(CATS, FISH)
        programs = [message["content"] for message in messages if message["role"] == "assistant"]
        assert not [
            d for program in programs for d in validate(program, language, reading="strict")
        ]
        shown[level] = programs[0].lower()
    tram, boats = ("tram", "the tram leaves before"), ("late_fee", "boats cost")
    own = {"csp": tram, "sat": tram, "typed": boats}
    word, sentence = own.get(language, ("falcon", "falcons are hunters"))
    assert [word in shown[level] for level in LEVELS] == [False, True, True, True]
    assert ["```" in shown[level] for level in LEVELS] == [False, False, True, True]
    assert [sentence in shown[level] for level in LEVELS] == [False, False, False, True]
    by_sentence = (
        Translator(language=language, context_level=level, strategy="sentences", model=str)
        for level in LEVELS
    )
    assert len({str(translator.prompt(CATS, FISH)) for translator in by_sentence}) == 4


def test_numbered_symbols_are_not_compared_with_words():
    reply = "Facts:\np1(tom).\nRules:\np2(X) :- p1(X).\n-p3(X) :- p2(X).\nQuery:\np3(tom)."
    assert (
        solve(CATS, FISH, language="asp", context_level="no-context", model=lambda _: reply).answer
        == "False"
    )


def test_own_exemplars_are_rendered_and_the_prompt_is_exact():
    own = Exemplar(
        [("Oaks are trees.", "tree(X) :- oak(X).")], ("Elder is a tree.", "tree(elder)."), "asp"
    )
    model = Script(LOGIC_LM)
    translator = Translator(language="logic-lm", exemplars=[own], model=model)
    assert solve(CATS, FISH, translator=translator).answer == "False"
    assert model.seen == [translator.prompt(CATS, FISH)]
    assert "Oak($x, True) >>> Tree($x, True) ::: Oaks are trees." in model.seen[0][2]["content"]


def test_translate_runs_no_solver():
    translation = translate(CATS, FISH, language="asp", model=lambda _: ASP)
    assert (translation.status, translation.program, translation.usage.calls) == ("ok", ASP, 1)


def test_a_batch_keeps_its_order():
    def model(messages):
        return (
            FOL.replace("Fish(tom)", "Mammal(tom)")
            if "Tom is a mammal" in messages[-1]["content"]
            else FOL
        )

    problems = [(CATS, FISH), {"premises": CATS, "question": "Tom is a mammal."}] * 5
    assert [result.answer for result in solve_many(problems, model=model)] == ["False", "True"] * 5


@pytest.mark.parametrize(
    "settings",
    [
        {"language": "apps"},
        {"language": []},
        {"context_level": "full"},
        {"solver": "vampire"},
        {"language": "fol", "solver": "pyke"},
        {"strategy": "lines"},
        {"reading": "loose"},
        {"samples": 0},
        {"max_repairs": -1},
        {"fallback": "guess"},
        {"solver_timeout": "5"},
        {"options": "A) yes"},
        {"exemplars": ["text"]},
        {"mend": "no"},
    ],
    ids=str,
)
def test_a_mistake_raises_before_any_call(settings):
    model = Script(ASP)
    with pytest.raises(UsageError):
        solve(CATS, FISH, model=model, **settings)
    assert not model.seen


def test_other_mistakes():
    with pytest.raises(TypeError):
        solve(CATS, FISH, langauge="asp")
    for arguments, model in [
        (("", FISH), str),
        ((None, FISH), str),
        ((CATS, FISH), lambda _: None),
    ]:
        with pytest.raises(NesyError):
            solve(*arguments, model=model)
    assert solve("Tom is a cat. " * 20_000, FISH, model=str).status == "too_large"


def test_a_proof_draws_as_html_and_as_a_graph():
    result = solve(
        CATS.replace("Tom is a cat.", 'Tom is a <b>"cat".'),
        FISH,
        language="asp",
        model=lambda _: ASP,
    )
    assert "<b>" not in result._repr_html_()
    assert all(
        edge in result.to_dot() for edge in ("step0 -> step1", "step2 -> answer", '\\"cat\\"')
    )
