"""Tell code from prose, keep to a theory's names, and turn "who" into a statement."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NoReturn

from nesy_reason.core.diagnostics import Diagnostic, Status
from nesy_reason.core.evidence import Usage
from nesy_reason.core.result import Result
from nesy_reason.english import words as english
from nesy_reason.errors import NesyError
from nesy_reason.languages import Language
from nesy_reason.languages.reading.syntax import ParseError
from nesy_reason.logic.terms import rename
from nesy_reason.logic.vocabulary import Vocabulary


class Proofs(Mapping[str, Result]):
    """Results that share a theory's text. Each gets its own copy, with its query, when it is read:
    a copy for every match would grow with the square of the theory."""

    def __init__(self, results: dict[str, Result], lead: str) -> None:
        self._results, self._lead = results, lead

    def __getitem__(self, name: str) -> Result:
        result = self._results[name]
        return result.model_copy(update={"program": f"{self._lead}{result.statement}\n"})

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def __repr__(self) -> str:
        return repr(self._results)


@dataclass(frozen=True)
class Matches:
    """The answer to "who": each individual of whom it is proved, with the proof."""

    status: Status
    proofs: Mapping[str, Result]
    withheld: tuple[str, ...] = ()
    """Those whose proof rests on a doubtful line."""
    diagnostics: tuple[Diagnostic, ...] = ()
    usage: Usage = Usage()  # noqa: RUF009

    @property
    def names(self) -> list[str] | None:
        """`None` unless the status is ok: a failure is never "nobody"."""
        return list(self.proofs) if self.status is Status.OK else None

    def __iter__(self) -> Iterator[str]:
        if self.status is not Status.OK:
            raise NesyError(self.explain())
        return iter(self.proofs)

    def __len__(self) -> int:
        return len(list(iter(self)))

    def __bool__(self) -> NoReturn:
        raise TypeError("Matches is not a boolean: that would hide a failure. Look at its status.")

    def explain(self, *, verbose: bool = False) -> str:
        if self.status is not Status.OK:
            return Result(status=self.status, diagnostics=self.diagnostics).explain(verbose=verbose)
        parts = [", ".join(self.proofs) or "It is proved of nobody."]
        parts += [f"Withheld, because of a doubtful line: {name}" for name in self.withheld]
        parts += [proof.explain(verbose=verbose) for proof in self.proofs.values()]
        return "\n\n".join([*parts, *map(str, self.diagnostics)])

    __str__ = explain


def is_code(text: str, language: Language, role: str) -> bool:
    """Broken code is still code: it gets the parser's message, and no model call."""
    if re.match(r"\W*(?:not )?[\w.]+\(|\W*[∀∃]|.*(?::-|>>>|→|->)", text.strip(), re.DOTALL):
        return True
    code = text.strip().removesuffix("?") if role == "query" else text
    try:
        language.parse_snippet(code, role)
    except ParseError:
        return False
    is_one_word = len(text.split()) == 1 and not text.strip().endswith("?")
    return is_one_word or bool(language.code_mark.search(code))


def kind_predicates(kind: str, known: Vocabulary) -> list[str] | None:
    """The predicate for "premium members", or one for each word; `None` if there is neither."""

    def named(phrase: str) -> str | None:
        unary = (name for name, arity in known.predicates.items() if arity == 1)
        return next((name for name in unary if english.same_but_for_number(name, phrase)), None)

    found = [whole] if (whole := named(kind)) else list(map(named, kind.split()))
    return None if None in found else list(filter(None, found))


def misspelling(forms: Any, known: Vocabulary) -> str | None:
    """Where code has a new name that the theory already has in another case."""
    used = Vocabulary.of([forms])
    for new, old in ((used.individuals, known.individuals), (used.predicates, known.predicates)):
        strange = [name for name in new if name not in old]
        spellings = {name.casefold(): name for name in old} if strange else {}
        for name in strange:
            if name.casefold() in spellings:
                return f"The theory writes {spellings[name.casefold()]}, so {name} is another name."
    return None


def respelled(form: Any, known: Vocabulary) -> Any:
    """The form with each name in the theory's own spelling, where there is just one."""

    def predicate(atom: Any) -> str:
        alike = [
            name
            for name, arity in known.predicates.items()
            if arity == len(atom.args) and english.same_but_for_number(name, atom.predicate)
        ]
        return alike[0] if len(alike) == 1 else str(atom.predicate)

    def constant(name: str) -> str:
        alike = [
            other for other in known.individuals if english.words(other) == english.words(name)
        ]
        return alike[0] if len(alike) == 1 else name

    return rename(form, predicate, constant)
