"""What `language="auto"` asks for, and how it reads the reply."""

import json

import pytest
from grammar_support import accepts
from support import ASP, CATS, CSP, FISH, FOL, LOGIC_LM, Script, codes

from nesy_reason import Model, Reply, Translator, solve
from nesy_reason.agents import call_tool
from nesy_reason.core.problem import Problem
from nesy_reason.languages import LANGUAGES
from nesy_reason.languages.recognition import recognise
from nesy_reason.translation.constrained.programs import program_grammar
from nesy_reason.translation.exemplars import built_in

TYPED = LANGUAGES.get("typed")
PENS = "A pen costs $1.50. Ana buys 4 pens."
HOW_MUCH = "How much does Ana pay?"
PROGRAM = """\
Declarations:
pen_cost: Number ::: in dollars
pens: Int ::: how many pens Ana buys
pay: Number ::: in dollars
Rules:
pay = pen_cost * pens ::: assumed
Facts:
pen_cost == 1.50 ::: A pen costs $1.50.
pens == 4 ::: Ana buys 4 pens.
Query:
find pay
"""
IN_FOL = """\
Premises:
penCost = 1.50 ::: A pen costs $1.50.
pens(ana) = 4 ::: Ana buys 4 pens.
Conclusion:
find penCost * pens(ana)
"""


def routed(text, question, options=None, **settings):
    translator = Translator(**{"model": str} | settings)
    return translator.language_for(Problem.of(text, question, options)).name


@pytest.mark.parametrize(
    ("text", "question", "language"),
    [
        ("Orders over $50 ship free. My order is $72.", "Does my order ship free?", "typed"),
        ("Judges must be at least 21. Kit is nineteen.", "May Kit be a judge?", "typed"),
        ("Rent is due on 1 March. I paid on March 3rd.", "I paid late.", "typed"),
        ("The shop shuts at 6 pm. I came at 17:45.", "Was it open?", "typed"),
        ("Ann has 3 cats. Bo has 5 cats.", "Bo has more cats than Ann.", "typed"),
        ("Birds fly, except penguins. Pip is a penguin.", "Pip flies.", "typed"),
        ("Ann is older than Bo.", "Who is the younger?", "typed"),
        ("Ann has a cat and a dog.", "Count her pets.", "typed"),
        ("Parcel 88 is heavier than parcel 12. Heavy parcels wait.", "Parcel 88 waits.", "fol"),
        ("Gate 4 is open. Each train at gate 7 is late.", "Is Gate 4 open?", "fol"),
        ("Ann won in 2008. Bo won in 2012. Winners are glad.", "Ann is glad.", "fol"),
        ("The gate opens unless it rains. It does not rain.", "The gate opens.", "fol"),
        ("Parks are open.", "State parks are open.", "fol"),
        ("Ann sings.", "Does the one who sings, or her friend, dance?", "fol"),
        ("Cars over 2 tons pay $5.", "All cars over 3 tons pay.", "fol"),
    ],
)
def test_the_language_for_a_statement_or_question(text, question, language):
    assert routed(text, question) == language


@pytest.mark.parametrize(
    ("text", "question", "options", "language"),
    [
        (PENS, HOW_MUCH, ["$5.50", "$6"], "typed"),
        ("Flex is $9 a visit, and Max $70.", "Which is cheaper?", ["Flex", "Max"], "typed"),
        ("Ann is left of Bo.", "Which is true?", ["Ann is first.", "Bo is first."], "csp"),
        ("Two of us get $5, one $9.", "Which could be true?", ["I get $5.", "I get $7."], "sat"),
        ("Each of 6 talks takes 2 hours.", "What is the maximum number?", ["two", "three"], "csp"),
    ],
)
def test_puzzles_stay_with_their_own_languages(text, question, options, language):
    assert routed(text, question, options) == language


def test_a_model_a_strategy_or_a_solver_may_rule_typed_out():
    class Small(Model):
        quantity_language = "fol"

    assert routed(PENS, HOW_MUCH, model=Small()) == "fol"
    assert routed(PENS, HOW_MUCH, strategy="sentences") == "fol"
    assert routed(PENS, HOW_MUCH, ["$5.50", "$6"], model=Small()) == "csp"


@pytest.mark.parametrize(("reply", "language"), [(PROGRAM, "typed"), (IN_FOL, "fol")])
def test_a_value_takes_one_call_in_either_language(reply, language):
    result = solve(PENS, HOW_MUCH, model=(model := Script(reply)))
    assert (result.status, result.language, result.value) == ("ok", language, 6)
    assert len(model.seen) == 1


def test_a_typed_reply_to_a_fol_prompt_is_read_and_repaired_as_typed():
    good = (
        "Declarations:\nrains: Bool\nwet: Bool\nRules:\nwet when rains ::: If it rains, it is wet."
        "\nFacts:\nrains ::: It rains.\nQuery:\nwet"
    )
    model = Script(good.replace("when rains", "when rain"), good)
    result = solve("If it rains, it is wet. It rains.", "It is wet.", model=model)
    assert (result.language, result.answer) == ("typed", "True")
    assert "Did you mean rains?" in model.seen[1][-1]["content"]


def test_each_language_is_recognised():
    texts = {"asp": ASP, "csp": CSP, "fol": FOL, "logic-lm": LOGIC_LM, "typed": PROGRAM}
    assert [recognise(text).language.name for text in texts.values()] == list(texts)
    assert recognise("Thanks, that is all.") is None


@pytest.mark.parametrize("question", ["Why is Tom no fish?", "What is the capital of Peru?"])
def test_what_no_program_can_answer_takes_no_call(question):
    result = solve(CATS, question, model=(model := Script(FOL)))
    assert (result.status, model.seen) == ("not_logic", [])


@pytest.mark.parametrize(
    ("question", "options", "reply"),
    [
        (HOW_MUCH, None, PROGRAM.replace("find pay", "pay == 6")),
        (HOW_MUCH, None, IN_FOL.replace("find", "6 =")),
        ("Does Ana pay more than $5?", None, PROGRAM),
        ("Ana pays more than $5.", None, IN_FOL),
        (HOW_MUCH, ["$5.50", "$6"], PROGRAM),
    ],
)
def test_the_wrong_kind_of_answer_is_none(question, options, reply):
    result = solve(PENS, question, options=options, model=Script(reply), max_repairs=0)
    assert (result.status, result.answer, result.value) == ("suspect", None, None)
    assert "wrong-kind-of-answer" in codes(result)


@pytest.mark.parametrize(
    ("question", "options", "queries", "choice"),
    [
        (HOW_MUCH, ["$5.50", "$6"], "A) must pay == 5.50\nB) must pay == 6", "B"),
        ("Ana pays more than $5.", ["True", "False", "Unknown"], "pay > 5", "A"),
    ],
)
def test_a_typed_program_chooses_an_option(question, options, queries, choice):
    model = Script(PROGRAM.replace("find pay", queries))
    assert solve(PENS, question, options=options, model=model).choice == choice


def test_a_word_problem_may_be_one_sentence():
    asked = "If Ana buys 4 pens at $1.50 each, how much does she pay?"
    reply = PROGRAM.replace("A pen costs $1.50.", asked).replace("Ana buys 4 pens.", asked)
    assert solve(asked, model=Script(reply)).value == 6


@pytest.mark.parametrize("assume", [True, False])
@pytest.mark.parametrize("number", range(len(built_in(TYPED))))
def test_each_typed_exemplar_passes_the_checks_and_is_decided(number, assume):
    exemplar = built_in(TYPED)[number]
    exemplar = exemplar if assume else exemplar.without_assumptions()
    options = [text for text, _ in exemplar.options] or None
    model = Script(TYPED.render(exemplar.program()))
    result = solve(
        exemplar.sentences, exemplar.question[0], options=options, model=model, assume=assume
    )
    table = [[20, "Anouk", "clay_pot"], [30, "Bram", "anchor"], [40, "Chidi", "bell"]]
    assert ["False", 202, table, "A"][number] in (result.answer, result.value, result.choice)
    assert len(model.seen) == 1


@pytest.mark.parametrize("level", ["no-context", "text", "prog", "comment"])
def test_assumptions_are_marked_at_every_level_or_not_shown_at_all(level):
    def replies(assume):
        messages = Translator(model=str, context_level=level, assume=assume).prompt(PENS, HOW_MUCH)
        return [m["content"] for m in messages if m["role"] != "user"]

    assert all("::: assumed" in reply for reply in replies(True))
    assert not any("assum" in reply for reply in replies(False))


def test_plain_logic_is_shown_no_arithmetic():
    translator = Translator(language="fol", model=str)
    assert "hourlyRate" in str(translator.prompt(PENS, HOW_MUCH))
    assert "hourlyRate" not in str(translator.prompt(CATS, FISH))


def test_the_grammar_holds_comments_to_the_text_and_the_query_to_the_question():
    grammar = program_grammar(TYPED, Problem.of(PENS, HOW_MUCH), may_assume=True)
    assert accepts(grammar, PROGRAM)
    assert not accepts(grammar, PROGRAM.replace("buys 4 pens.", "buys 5 pens."))
    assert not accepts(grammar, PROGRAM.replace("find pay", "pay > 5"))
    strict = program_grammar(TYPED, Problem.of(PENS, HOW_MUCH), may_assume=False)
    assert not accepts(strict, PROGRAM)


@pytest.mark.parametrize("exemplar", built_in(TYPED))
def test_the_grammar_can_write_each_exemplar(exemplar):
    options = [text for text, _ in exemplar.options] or None
    problem = Problem.of(exemplar.sentences, exemplar.question[0], options)
    text = TYPED.render(exemplar.program(), comments=False)
    assert accepts(program_grammar(TYPED, problem, may_assume=True), text)


def test_a_model_that_takes_a_grammar_is_given_one():
    class Held(Model):
        takes_grammar = True

        def generate(self, request):
            return Reply(PROGRAM if accepts(request.grammar, PROGRAM) else "")

    assert solve(PENS, HOW_MUCH, model=Held()).value == 6


def test_equal_values_agree_in_a_vote_across_languages():
    result = solve(PENS, HOW_MUCH, model=Script(PROGRAM, IN_FOL), language=["typed", "fol"])
    assert (result.status, result.value, len(result.samples)) == ("ok", 6, 2)


def test_a_tool_gives_values_assumptions_and_what_is_missing():
    asked = {"premises": PENS, "question": HOW_MUCH}
    solved = json.loads(call_tool("solve", asked, model=Script(PROGRAM)))
    assert solved["values"] == {"pay": 6}
    assert solved["assumptions"] == ["pay = pen_cost * pens ::: assumed"]
    open_ended = {"program": PROGRAM.replace("pens == 4", "pens > 4"), "language": "typed"}
    ran = json.loads(call_tool("run", open_ended))
    assert (ran["answer"], ran["depends_on"]) == ("Unknown", ["pens"])
