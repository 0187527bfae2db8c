"""What a gold label means. Some labels tell only in the company of the file's others."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from nesy_reason.core.diagnostics import Answer
from nesy_reason.core.problem import Option, parse_options, spelled_answer
from nesy_reason.english import literals, tasks
from nesy_reason.errors import UsageError
from nesy_reason.experiments import matching
from nesy_reason.experiments.entries import Entry
from nesy_reason.experiments.golds import FOLLOWS_OR_NOT, THREE_WAY

NO_MEANS = ("false", "does-not-follow")
_SHORT_LABELS = {
    Answer.TRUE: "t y 1 1.0 proved entails wahr vrai verdadero".split(),
    Answer.FALSE: "f n 0 0.0 disproved contradicts falsch faux falso".split(),
    Answer.UNKNOWN: "u unk undecided".split(),
}
_BITS = {"0", "1", "0.0", "1.0"}
_CLASS_NUMBERS = {*_BITS, "-1", "2", "3", "2.0", "3.0"}

Gold = tuple[tuple[str, ...], str]
"""The options and the letter of the right one; or no options, and a value."""


@dataclass(frozen=True)
class Conventions:
    """How one file writes its golds."""

    no_means: str | None
    """`None` if the file's No could mean either."""
    first_option: int | None
    """Where golds count the options: the number of the first."""
    bare_numbers: frozenset[str]
    """The numeric golds of problems that have no options, and do not plainly ask for a value."""

    @classmethod
    def of(
        cls, entries: Sequence[Entry], no_means: str | None, first_option: int | None
    ) -> "Conventions":
        labels = [entry.label for entry in entries if _is_two_or_three_way(entry)]
        if any(_verdict(label) is Answer.UNKNOWN for label in labels):
            no_means = "false"
        elif any(tasks.says_it_follows(label) is not None for label in labels):
            no_means = "does-not-follow"
        bare_numbers = frozenset(
            entry.label
            for entry in entries
            if not entry.choices.options
            and re.fullmatch(r"-?[\d.,]+", entry.label)
            and not entry.asks_for_value
        )
        counted_from = _first_option(entries) if first_option is None else first_option
        return cls(no_means, counted_from, bare_numbers)

    def gold(self, entry: Entry) -> Gold:
        if entry.choices.options:
            return self._gold_option(entry)
        if self._is_value(entry):
            _require_clear_date(entry)
            return (), entry.label
        verdict = _verdict(entry.label)
        if verdict is None:
            raise UsageError(
                f"the answer {entry.label!r} does not single out one of: True, False or Unknown. "
                "There are no options, and the question asks for no value."
            )
        if self._merges_unknown(entry.label):
            return _follows_or_not(verdict)
        letters = {spelled_answer(o.text): o.letter for o in parse_options(THREE_WAY)}
        return THREE_WAY, letters[verdict]

    def _gold_option(self, entry: Entry) -> Gold:
        options = entry.choices.options
        option = _picked(entry, self.first_option)
        is_no_question = {o.text.lower().strip(".") for o in options} == {"yes", "no"}
        is_settled = entry.has_options_column and self.no_means is None
        if _is_about_entailment(options) or (
            is_no_question and not is_settled and self._merges_unknown(option.text)
        ):
            return _follows_or_not(_verdict(option.text))
        return tuple(map(str, options)), option.letter

    def _merges_unknown(self, label: str) -> bool:
        if self.no_means is None and _word(label) in ("no", "n"):
            raise UsageError(
                f"the answer {label!r} could mean that the statement is false, or only that it "
                "does not follow. Say which: --no-means false, or --no-means does-not-follow "
                "(in Python, no_means=)."
            )
        return self.no_means == "does-not-follow" or tasks.says_it_follows(label) is False

    def _is_value(self, entry: Entry) -> bool:
        label, asks = entry.label, entry.asks_for_value
        if spelled_answer(_word(label)) is not None or tasks.says_it_follows(label) is not None:
            return asks and _verdict(label) is Answer.UNKNOWN
        if asks:
            return True
        if label in self.bare_numbers:
            is_class = self.bare_numbers <= _CLASS_NUMBERS and self.bare_numbers & _BITS
            return not is_class
        return _verdict(label) is None and (_is_literal(label) or _is_named_in(entry))


def _require_clear_date(entry: Entry) -> None:
    if literals.is_ambiguous_date(entry.label):
        fault = "could have its day or its month first"
    elif re.fullmatch(r"\d{5}", entry.label) and tasks.asks_for_date(entry.question or ""):
        fault = "looks like a spreadsheet's number for a date"
    else:
        return
    raise UsageError(f"the answer {entry.label!r} {fault}. Write it as YYYY-MM-DD.")


def _follows_or_not(verdict: Answer | None) -> Gold:
    return FOLLOWS_OR_NOT, "A" if verdict is Answer.TRUE else "B"


def _word(label: str) -> str:
    return label.casefold().replace("_", " ").strip("(). ")


def _verdict(label: str) -> Answer | None:
    if (follows := tasks.says_it_follows(label)) is not None:
        return Answer(str(follows))
    short = (answer for answer, ways in _SHORT_LABELS.items() if _word(label) in ways)
    return next(short, spelled_answer(_word(label)))


def _is_two_or_three_way(entry: Entry) -> bool:
    """An Unknown for "how much" says nothing about what the file's No means."""
    return not entry.choices.options and not entry.asks_for_value


def _is_about_entailment(options: Sequence[Option]) -> bool:
    denies = any(tasks.says_it_follows(option.text) is False for option in options)
    return denies and len(options) == 2 and Answer.TRUE in [_verdict(o.text) for o in options]


def _is_literal(label: str) -> bool:
    readers = (literals.number_of, literals.day_of, literals.time_of, literals.moment_of)
    is_several = label.startswith("[") or matching.table_in(label)
    return bool(is_several or literals.is_ambiguous_date(label) or any(r(label) for r in readers))


def _is_named_in(entry: Entry) -> bool:
    """As in "Is Ann or Bo taller?", whose answer is a name from the text."""
    name = rf"(?<!\w){re.escape(entry.label)}(?!\w)"
    text = f"{entry.context} {entry.question}"
    return len(entry.label) > 1 and re.search(name, text, re.IGNORECASE) is not None


def _first_option(entries: Sequence[Entry]) -> int | None:
    """A 0 shows that golds count from 0, and the number of the last option that they count from 1.

    Numbers that all are the names or texts of options count nothing.
    """
    counting = [entry for entry in entries if entry.choices.options and entry.label.isdecimal()]
    if all(len(_named_by(entry)) == 1 for entry in counting):
        return None
    if any(int(entry.label) > len(entry.choices.options) for entry in counting):
        return None
    has_zero = any(int(entry.label) == 0 for entry in counting)
    has_last = any(int(entry.label) == len(entry.choices.options) for entry in counting)
    are_verdicts = None not in [_verdict(o.text) for e in counting for o in e.choices.options]
    could_be_bits = are_verdicts and {entry.label for entry in counting} <= _BITS
    if has_zero == has_last or could_be_bits:
        return None
    return 0 if has_zero else 1


def _named_by(entry: Entry) -> list[Option]:
    """The options that the label names: by letter, by the file's own key, or else by text."""
    options, word = entry.choices.options, _word(entry.label)
    keyed = zip(options, entry.choices.keys, strict=False)
    by_key = [option for option, key in keyed if word == _word(key)]
    by_letter = [o for o in options if word in (o.letter.lower(), _word(str(o)))]
    by_text = [option for option in options if word == _word(option.text)]
    return by_letter or by_key or by_text


def _picked(entry: Entry, first_option: int | None) -> Option:
    options, label = entry.choices.options, entry.label
    if label.isdecimal() and first_option is not None:
        found = [option for n, option in enumerate(options, first_option) if n == int(label)]
    else:
        meant = None if label[0].isdigit() else _verdict(label)
        by_meaning = [o for o in options if meant is not None and _verdict(o.text) is meant]
        found = _named_by(entry) or by_meaning
    if len(found) == 1:
        return found[0]
    how = " If it counts them, say so: --columns answer_from_0=NAME, or answer_from_1=NAME."
    raise UsageError(
        f"the answer {label!r} does not single out one of: {', '.join(map(str, options))}."
        + (how if label.isdecimal() and first_option is None else "")
    )
