"""A number in the text that no line uses, though it looks as if it counts."""

from collections.abc import Iterator

from nesy_reason.checks.alignment import Alignment
from nesy_reason.checks.amounts import Used
from nesy_reason.checks.base import TRACED, Check, Finding
from nesy_reason.english.bounds import operator_for
from nesy_reason.english.quantities import Quantity, quantities
from nesy_reason.english.words import words


class NumberNotUsed(Check):
    code = "number-not-used"
    doubt = "the translation leaves out a number in {it}"
    kinds = withholds = TRACED
    is_lexical = False

    def find(self, alignment: Alignment) -> Iterator[Finding]:
        program = alignment.program
        forms = tuple(statement.form for statement in program.statements)
        amounts, names = program.amounts(forms), program.symbols(forms)
        if not amounts or not alignment.is_traceable:
            return
        meanings = " ".join(program.meanings().values())
        used = Used(amounts, [*names, meanings])
        left = {said: used.left_in(said) for said in alignment.sources}
        used_units = {q.unit for said in left for q in quantities(said) if q not in left[said]}
        for place, sentence in enumerate(alignment.sources):
            lines = [
                s.line
                for s in alignment.lines_of.get(place, ())
                if not program.is_declaration(s.form)
            ]
            for quantity in left[sentence]:
                if _counts(quantity, sentence, used_units, is_translated=bool(lines)):
                    message = f"No line uses the {quantity.text} in: {sentence}"
                    yield Finding(message, next(iter(lines), None), sentence)


def _counts(
    quantity: Quantity, sentence: str, used_units: set[str], *, is_translated: bool
) -> bool:
    """Whether it is a limit, a percentage, or in a unit that the program reckons with."""
    is_small_word = not quantity.is_numeral and quantity.values <= {1, 2}  # "one day", "the first"
    if quantity.is_label or is_small_word:
        return False
    is_bounded = operator_for(quantity, sentence) is not None
    is_limit = is_translated and is_bounded and not _sets_the_scene(quantity, sentence)
    return is_limit or quantity.unit == "%" or (bool(quantity.unit) and quantity.unit in used_units)


def _sets_the_scene(quantity: Quantity, sentence: str) -> bool:
    """Whether it is a time that opens a piece of narrative: "By noon it had thawed"."""
    opens = quantity.clock is not None and len(words(sentence[: quantity.start])) == 1
    return opens and not {"had", "was", "were"}.isdisjoint(words(sentence))


CHECK = NumberNotUsed()
