"""Corrections that need no model, made only where the source leaves one reading."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any

from nesy_reason.checks.alignment import Alignment, is_said, symbols
from nesy_reason.core.diagnostics import Diagnostic, note
from nesy_reason.core.problem import Problem
from nesy_reason.english import words as english
from nesy_reason.english.tokens import tokens
from nesy_reason.english.words import content_words, words
from nesy_reason.languages.base import Reading, read, rewritten
from nesy_reason.languages.reading import layout
from nesy_reason.languages.rule_syntax import SignedLanguage
from nesy_reason.logic.formulas import Connective, Not, Quantified, joined, literal
from nesy_reason.logic.program import Span
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Atom, Node, Var, constants, find, rename, rewrite
from nesy_reason.translation.checks import alike

_NO_CONDITION = {"person", "people", "thing", "things", "someone", "something"}
_PLACEHOLDER = re.compile(r"(?<=[, ])(?:\?|bool|unknown|uncertain)(?=\s*\))", re.IGNORECASE)
_SIGN_SET = "The query's sign was set from the statement: "
_PLAIN = (
    english.ARTICLES
    | english.PREPOSITIONS
    | set("is are was were do does did has have not".split())
)


@dataclass
class _Work:
    alignment: Alignment
    reading: Reading
    forms: list[Any]
    """The premises, then the query."""
    added: list[tuple[Any, str]] = field(default_factory=list)
    notes: list[Diagnostic] = field(default_factory=list)

    def sentence(self, index: int) -> str:
        is_query = index >= len(self.alignment.ties)
        return (
            self.alignment.problem.statement if is_query else self.alignment.sentence(index) or ""
        )

    def report(self, code: str, message: str, index: int) -> None:
        self.notes.append(note(code, message, self.alignment.program.statements[index].line))

    def change_all(self, change: Callable[[Any], Any], code: str, message: str) -> None:
        changed = [change(form) for form in self.forms]
        for index in [n for n, form in enumerate(changed) if form != self.forms[n]][:1]:
            self.report(code, message, index)
        self.forms = changed

    def signed(self, atom: Atom) -> Any:
        return literal(atom) if self.reading.language.kind == "fol" else atom


def mend(
    reading: Reading, alignment: Alignment, owners: Mapping[int, int]
) -> tuple[Reading, dict[int, int]]:
    """The reading of the mended text, with a note for each mend, and `owners` for that text."""
    program, language = alignment.program, reading.language
    if program.kind not in ("rules", "asp", "fol"):
        return reading, dict(owners)
    work = _Work(alignment, reading, [statement.form for statement in program.statements])
    for step in (
        _merge_names,
        _fix_slips,
        _unfold_negations,
        _drop_idle_conditions,
        _state_kinds,
        _sign_query,
    ):
        step(work)
    if not work.notes:
        return reading, dict(owners)
    pairs = list(zip(program.statements, work.forms, strict=True))
    touched = {statement.span for statement, form in pairs if form != statement.form}
    separator = " && " if language.name == "logic-lm" else "\n"
    changes: dict[Span, str] = {
        span: separator.join(language.format(form) for s, form in pairs if s.span == span)
        for span in touched
    }
    lines = layout.split_lines(rewritten(reading, changes))
    place = (
        max(statement.span.end_line for statement in program.premises) if work.added else len(lines)
    )
    extra = [
        line
        for fact, said in work.added
        for line in language.commented(language.format(fact), said).split("\n")
    ]
    mended = read(
        "\n".join([*lines[:place], *extra, *lines[place:]]), language, problem=alignment.problem
    )
    if mended.program is None:
        return reading, dict(owners)
    moved = {line + len(extra) * (line > place): owner for line, owner in owners.items()}
    return replace(mended, diagnostics=(*reading.diagnostics, *work.notes)), moved


def fill_query_sign(reading: Reading, problem: Problem) -> Reading:
    """Replace a placeholder, as in `Red(Bob, ?)`, if the statement settles the sign."""
    lines = layout.split_lines(reading.text)
    for fault in reading.diagnostics[:1] if isinstance(reading.language, SignedLanguage) else ():
        if fault.line and _PLACEHOLDER.search(lines[fault.line - 1]):
            sign = "False" if "not" in words(problem.statement) else "True"
            lines[fault.line - 1] = _PLACEHOLDER.sub(sign, lines[fault.line - 1], count=1)
            filled = read("\n".join(lines), reading.language, problem=problem)
            query = next(iter(filled.program.queries), None) if filled.program else None
            if query and query.line == fault.line and _settles_sign(problem.statement, query.form):
                return replace(
                    filled,
                    diagnostics=(
                        *filled.diagnostics,
                        note("mend-query-sign", _SIGN_SET + problem.statement, fault.line),
                    ),
                )
    return reading


def _renaming(old: str, new: str, predicate: bool) -> Callable[[Any], Any]:
    if predicate:
        return lambda form: rename(
            form, lambda atom: new if atom.predicate == old else atom.predicate
        )
    return lambda form: rename(form, constant=lambda name: new if name == old else name)


def _merge_names(work: _Work) -> None:
    """`Tumpus` and `Tumpuses`, or `BaldEagle` and `bald_eagle`, are one name."""
    text = " ".join(work.alignment.problem.sentences)
    written = {token.text for token in tokens(text)}
    for predicate in (True, False):
        atoms = list(find(tuple(work.forms), Atom))
        used = [a.predicate for a in atoms] if predicate else constants(tuple(work.forms))
        counts = Counter(name for name in used if isinstance(name, str))
        arities = {(atom.predicate, len(atom.args)) for atom in atoms}
        merged: dict[str, str] = {}
        for first, second in alike(sorted(counts, key=lambda name: (len(name), -counts[name]))):
            if predicate:
                same_arity = {n for p, n in arities if p == first} == {
                    n for p, n in arities if p == second
                }
                is_one = same_arity and english.same_but_for_number(first, second)
            else:  # Adam and Adams, or US and us, are two individuals
                is_one = (
                    "".join(words(first)) == "".join(words(second))
                    and not {first, second} <= written
                )
                is_one = is_one and _accents(first) == _accents(second)
            together = (
                any({first, second} <= set(symbols(form)) for form in work.forms)
                if is_one
                else False
            )
            if (
                is_one
                and second not in merged
                and not (together and predicate and _both_said(first, second, work))
            ):
                merged[second] = kept = merged.get(first, first)
                message = f"{second} was read as {kept}."
                work.change_all(_renaming(second, kept, predicate), "mend-merged-names", message)


def _accents(name: str) -> list[str]:
    return [letter for letter in name.lower() if not letter.isascii()]


def _both_said(first: str, second: str, work: _Work) -> bool:
    """A sentence that uses both spellings may mean two things: "Glasses are made of glass"."""
    spellings = {*words(first), *words(second)}
    return any(spellings <= set(words(sentence)) for sentence in work.alignment.problem.sentences)


def _fix_slips(work: _Work) -> None:
    """`Quite` for "quiet": a name that is nowhere in the text, beside a word that has no name."""
    problem = work.alignment.problem
    text = f"{problem.text} {problem.statement}"
    predicates = {atom.predicate for atom in find(tuple(work.forms), Atom)}
    for index in range(len(work.forms)):
        names = symbols(work.forms[index])
        unnamed = [
            word
            for word in content_words(work.sentence(index))
            if not is_said(word, " ".join(names))
        ]
        for name in names:
            if name in predicates and len(words(name)) == 1 and not is_said(words(name)[0], text):
                slip = words(name)[0]
                near = [
                    w for w in get_close_matches(slip, unnamed, cutoff=0.8) if w[:2] == slip[:2]
                ]
                if len(set(near)) == 1 and sorted(slip) == sorted(near[0]):
                    new = next(
                        (p for p in predicates if words(p) == (near[0],)),
                        work.reading.language.predicate_name(near[0]),
                    )
                    work.change_all(
                        _renaming(name, new, True), "mend-spelling", f"{name} was read as {new}."
                    )


def _unfold_negations(work: _Work) -> None:
    """`NotFurry` is the negation of `Furry`, where the text says "not furry"."""
    problem = work.alignment.problem
    spoken = words(f"{problem.text} {problem.statement}")
    said = f" {' '.join(word for word in spoken if word not in english.ARTICLES)} "
    predicates = list(dict.fromkeys(atom.predicate for atom in find(tuple(work.forms), Atom)))
    for name in predicates:
        parts = words(name)
        if (
            parts[:1] == ("not",)
            and parts[1:]
            and any(f" not {base} " in said for base in english.bases(parts[1]))
        ):
            rest = " ".join(parts[1:])
            known = (p for p in predicates if english.same_but_for_number(p, rest))
            root = next(known, work.reading.language.predicate_name(rest))

            def unfold(node: Node, name: str = name, root: str = root) -> Any:
                if isinstance(node, Atom) and node.predicate == name:
                    return work.signed(Atom(root, node.args, not node.positive))
                return node

            # NotFurry(x, False) could be a double negation, or one negation said twice.
            if all(
                atom.positive for atom in find(tuple(work.forms), Atom) if atom.predicate == name
            ):
                message = f"{name} was read as the negation of {root}."
                work.change_all(lambda form: rewrite(form, unfold), "mend-negated-name", message)


def _drop_idle_conditions(work: _Work) -> None:
    """In "kind people are calm", being a person is no condition, if nothing says who is one."""
    said = [token for sentence in work.alignment.problem.sentences for token in tokens(sentence)]
    if any(
        token.word in _NO_CONDITION and "is" in (token.before, said[n - 2].word)
        for n, token in enumerate(said)
    ):
        return

    def needed(conditions: tuple[Any, ...]) -> tuple[Any, ...]:
        idle = [
            c for c in conditions if isinstance(c, Atom) and c.predicate.lower() in _NO_CONDITION
        ]
        idle = [c for c in idle if c.positive and len(c.args) == 1 and isinstance(c.args[0], Var)]
        rest = tuple(condition for condition in conditions if condition not in idle)
        return rest if {c.args[0] for c in idle} <= set(find(rest, Var)) else conditions

    def simplify(node: Node) -> Any:
        match node:
            case Rule(head, body):
                return Rule(head, needed(body))
            case Connective("→", (Connective("∧", conditions), conclusion)):
                return Connective("→", (joined("∧", needed(conditions)), conclusion))
        return node

    simpler = [rewrite(form, simplify) for form in work.forms]
    if not any(atom.predicate.lower() in _NO_CONDITION for atom in find(tuple(simpler), Atom)):
        message = "'People' or 'things' was read as no extra condition."
        work.change_all(lambda form: rewrite(form, simplify), "mend-idle-condition", message)


def _state_kinds(work: _Work) -> None:
    """A name such as "Parcel 88", or "the parcel", says that its bearer is a parcel."""
    forms = tuple(work.forms)
    general = [a for a in find(forms, Atom) if len(a.args) == 1 and isinstance(a.args[0], Var)]
    kinds = list(dict.fromkeys(atom.predicate for atom in general))
    names = {"".join(words(name)): name for name in constants(forms) if isinstance(name, str)}
    stated = {atom for form in forms[:-1] for atom in _stated(form)}
    problem = work.alignment.problem
    for sentence in (*problem.sentences, problem.statement):
        for token in tokens(sentence):
            is_numbered = token.after[:1].isdigit() or (
                f"{token.text} {token.after.upper()}" in sentence and len(token.after) == 1
            )
            name = names.get(token.word + token.after) if is_numbered else None
            name = name or (names.get(token.word) if token.before == "the" else None)
            for kind in (k for k in kinds if name and english.same_but_for_number(k, token.word)):
                fact = Atom(kind, (name or "",))
                if fact not in stated and fact.opposite not in stated:
                    stated.add(fact)
                    is_rule = work.reading.language.kind != "fol"
                    work.added.append((Rule((fact,)) if is_rule else fact, sentence))
                    work.notes.append(
                        note("mend-kind-from-name", f"Its name says that {name} is a {token.word}.")
                    )


def _stated(form: Any) -> Iterator[Atom]:
    match form:
        case Rule(head, ()):
            yield from head
        case Atom():
            yield form
        case Not(Atom() as atom):
            yield atom.opposite
        case Connective("∧", parts):
            yield from (atom for part in parts for atom in _stated(part))


def _settles_sign(statement: str, query: Any) -> bool:
    """Whether the query has all of the statement's words and no others, with one "not" at most."""
    said, names = words(statement), " ".join(symbols(query))
    is_negative_question = (
        statement.endswith("?") and "not" in said
    )  # "Isn't it red?" asks if it is
    if said.count("not") > 1 or is_negative_question or english.count_negations(names):
        return False
    return (
        not english.IMPLIED_NEGATIONS & set(said)
        and all(word in _PLAIN or is_said(word, names) for word in said)
        and all(is_said(word, statement) for word in content_words(names))
    )


def _sign_query(work: _Work) -> None:
    if not work.alignment.program.queries:
        return
    query, statement = work.forms[-1], work.alignment.problem.statement
    for atom in () if isinstance(query, Connective | Quantified) else _stated(query):
        if atom.positive == ("not" in words(statement)) and _settles_sign(statement, query):
            work.forms[-1] = work.signed(atom.opposite)
            work.report("mend-query-sign", _SIGN_SET + statement, -1)
