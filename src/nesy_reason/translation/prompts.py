"""The words that the model sees."""

import re
import string
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.core.problem import Option, Problem
from nesy_reason.languages import Language
from nesy_reason.logic.program import AnyProgram, Statement
from nesy_reason.models import Messages
from nesy_reason.translation.exemplars import Exemplar, rendered

CONTEXT_LEVELS = ("no-context", "text", "prog", "comment")
NOT_LOGIC = "NOT LOGIC:"

_WHOLE = (
    "Translate the problem into a program in the {name} format shown in the examples. A solver "
    "will run it, so do not solve the problem, and add nothing that the text does not say. "
    "Translate every sentence. {naming} {instructions} Reply with the program alone."
)
_SENTENCES = (
    "Translate each sentence into the {name} format. Say exactly what the sentence says. "
    "{naming} {instructions} Reply with the code alone."
)
_NAMED = (
    "Take names from the text's own words, and keep one name for one thing. "
    "'People' and 'things' are no condition."
)
_ANY_NAMES = "Keep one name for one thing. 'People' and 'things' are no condition."
_NO_QUESTION = "None yet. Leave the last section out."
_FOR_LATER_CASES = (
    "\nMore facts will be added later. Where the text has rules for any person or thing of a kind, "
    "declare the kind as `Kind = ...`, and list under Facts the members that the text names."
)
_ADDITION = (
    "The program so far:\n{program}\n\nReply with only the lines that the problem below adds, "
    "under their headers, and keep to the program's names. To give a type more members, write its "
    "whole list again.\n\n"
)
_MAY_ASSUME = (
    " One exception: where the question hangs on what words mean (a total is the sum of its parts, "
    "an hour is 60 minutes, a poodle is a dog), add that link as a line of its own, with the "
    "comment '{mark} assumed'. Never assume a fact of the case, or the answer. A sentence that "
    "states no fact or rule needs no line."
)
_MAY_DECLINE = f" If the text holds no logic problem, reply '{NOT_LOGIC}' and the reason."


def turn(role: str, content: str) -> dict[str, str]:
    return {"role": role, "content": content}


def problem_text(text: str, question: str, options: Sequence[Option] = ()) -> str:
    listed = "".join(f"\n{option}" for option in options)
    return f"Problem:\n{text}\nQuestion:\n{question}" + (f"\nOptions:{listed}" if options else "")


def task(
    problem: Problem, language: Language, background: Sequence[Statement[Any]] = ()
) -> dict[str, str]:
    """A statement language is given the bare statement, as in the exemplars."""
    if language.has_options or (language.takes_options and problem.is_puzzle):
        return turn("user", problem_text(problem.text, problem.question, problem.options))
    asked = problem_text(problem.text, problem.statement or _NO_QUESTION)
    if background:
        program = language.render(language.assemble(list(background), []))
        program = program.rstrip().removesuffix(language.sections[-1].header).rstrip()
        return turn("user", _ADDITION.format(program=program) + asked)
    is_theory = language.has_declarations and not problem.question
    return turn("user", asked + _FOR_LATER_CASES if is_theory else asked)


def whole_prefix(
    language: Language,
    level: str,
    exemplars: Sequence[Exemplar],
    may_decline: bool,
    may_assume: bool = False,
) -> Messages:
    """The level changes only the exemplars. Without checks, which compare names with the text's
    words and let the model decline, the exemplars alone show how to name."""
    system = _system(_WHOLE, language, _NAMED if may_decline else _ANY_NAMES)
    if may_assume:
        system += language.bridging or _MAY_ASSUME.format(mark=language.comment_mark)
    if may_decline:
        system += _MAY_DECLINE
    messages = [turn("system", system)]
    for exemplar in exemplars:
        options = list(map(Option, string.ascii_uppercase, (text for text, _ in exemplar.options)))
        asked = problem_text(" ".join(exemplar.sentences), exemplar.question[0], options)
        messages += [turn("user", asked), turn("assistant", _program(exemplar, language, level))]
    return messages


def sentence_prefix(language: Language, level: str, exemplars: Sequence[Exemplar]) -> Messages:
    """One turn for each sentence. Fences and comments would double the tokens of every reply, so
    the context level shows in one short program in the system message."""
    system = _system(_SENTENCES, language, _NAMED)
    if exemplars:
        whole = rendered(exemplars[0], language, level == "no-context")
        sample = language.assemble(list(whole.premises[:1]), list(whole.queries))
        system += f"\nThe lines will form a program like this:\n{_layout(sample, language, level)}"
    messages = [turn("system", system)]
    for exemplar in exemplars:
        program = rendered(exemplar, language, level == "no-context")
        for sentence in exemplar.sentences:
            code = [language.format(s.form) for s in program.premises if s.comment == sentence]
            messages += [turn("user", sentence), turn("assistant", "\n".join(code))]
        query = language.format(program.query)
        messages += [turn("user", exemplar.question[0]), turn("assistant", query)]
    return messages


def declined(reply: str) -> str | None:
    """The model's reason, if it replied that the text holds no logic problem."""
    found = re.match(rf"\W*{NOT_LOGIC}\W*(.*)", reply, re.DOTALL)
    return found and (" ".join(found[1].split())[:500] or "The model found no logic problem.")


def repair_whole(findings: Sequence[Diagnostic]) -> dict[str, str]:
    listed = "\n".join(f"- {f'Line {d.line}: ' if d.line else ''}{d.message}" for d in findings)
    ask = "Write the whole program again, corrected. Stay faithful to the text."
    return turn("user", f"The program has these faults:\n{listed}\n{ask}")


def repair_line(sentence: str, findings: Sequence[Diagnostic]) -> dict[str, str]:
    faults = " ".join(dict.fromkeys(finding.message for finding in findings))
    return turn("user", f"That has a fault. {faults} Translate again:\n{sentence}")


def _system(template: str, language: Language, naming: str) -> str:
    return template.format(name=language.name, naming=naming, instructions=language.instructions)


def _layout(program: AnyProgram, language: Language, level: str, legend: Sequence[str] = ()) -> str:
    fences, comments = level in ("prog", "comment"), level == "comment"
    if not comments and any(statement.is_assumed for statement in program.premises):
        program, comments = _with_only_assumptions_marked(program), True
    return language.render(program, comments=comments, fences=fences, legend=legend).rstrip()


def _with_only_assumptions_marked(program: AnyProgram) -> AnyProgram:
    """The mark is no context: without it, a bridging premise would pass for a stated one."""
    premises = (replace(s, comment="assumed" if s.is_assumed else None) for s in program.premises)
    queries = (replace(query, comment=None) for query in program.queries)
    return replace(program, premises=tuple(premises), queries=tuple(queries))


def _program(exemplar: Exemplar, language: Language, level: str) -> str:
    program = rendered(exemplar, language, level == "no-context")
    return _layout(
        program, language, level, exemplar.legend if language.name == exemplar.language else ()
    )
