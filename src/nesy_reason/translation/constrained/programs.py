"""The grammar of a whole program, in a language whose sections each have their own statements."""

from nesy_reason.core.problem import Problem
from nesy_reason.english.tasks import asks_for_value, asks_for_verdict
from nesy_reason.languages import Language
from nesy_reason.languages.reading.notation import Section
from nesy_reason.translation.constrained import gbnf
from nesy_reason.translation.constrained.derivation import derive
from nesy_reason.translation.constrained.nodes import (
    EMPTY,
    Characters,
    Node,
    Ref,
    Repeat,
    choice,
    optional,
    series,
)

_LINES_A_SENTENCE = 3
_SPARE_LINES = 4
_MEANING = Repeat(Characters(r"^\n"), 1, 80)


def program_grammar(language: Language, problem: Problem, may_assume: bool) -> str:
    """The first section declares. In the others, a comment can only quote the problem.

    The query is of the kind that the question needs, and each section must end: free to go on, a
    small model repeats itself.
    """
    mark = f" {language.comment_mark} "
    sources = [*problem.sentences, problem.statement, *(["assumed"] if may_assume else [])]
    quotation = optional(mark, choice(filter(None, sources)))
    most = _LINES_A_SENTENCE * len(problem.sentences) + _SPARE_LINES
    declarations, *stating, asking = language.sections

    def lines(section: Section, comment: Node) -> Node:
        line = series(Ref(section.start or "statement"), comment, "\n")
        return _section(section, Repeat(line, most=most))

    root = series(
        lines(declarations, optional(mark, _MEANING)),
        *(lines(section, Ref("quotation")) for section in stating),
        _section(asking, _queries(problem)) if problem.question else EMPTY,
    )
    return gbnf.compile_grammar(derive(language, root, {"quotation": quotation}))


def _section(section: Section, body: Node) -> Node:
    fence = optional("```\n")
    return series(f"{section.header}\n", fence, body, fence)


def _queries(problem: Problem) -> Node:
    """The language's `decoding` table has the rules `claim`, `request` and `test`."""
    if problem.is_puzzle:
        return series(*(series(f"{o.letter}) ", Ref("test"), "\n") for o in problem.options))
    kinds = [] if asks_for_value(problem.question) else [Ref("claim")]
    kinds += [] if asks_for_verdict(problem.question) else [Ref("request")]
    return series(choice(kinds), "\n")
