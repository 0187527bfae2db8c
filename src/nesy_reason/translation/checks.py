"""Checks of a translation that need no gold answer.

Each gives warnings. `weigh` then raises to an error those that are rarely wrong and that the
answer depends on.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from nesy_reason.checks.alignment import Alignment, is_said, negations, share, symbols
from nesy_reason.core.diagnostics import Answer, Diagnostic, Status
from nesy_reason.english import words as english
from nesy_reason.english.tokens import Source, signs, tokens
from nesy_reason.english.words import content_words, words
from nesy_reason.logic.constraints.nodes import Function, Sort
from nesy_reason.logic.constraints.program import ConstraintProgram
from nesy_reason.logic.formulas import as_rule
from nesy_reason.logic.program import Statement
from nesy_reason.logic.rules import Rule, RuleProgram
from nesy_reason.logic.terms import Atom, constants, find, variables
from nesy_reason.logic.verdict import Verdict
from nesy_reason.translation import contrasts, directions

_RULES, _ALL = ("rules", "asp"), ("rules", "asp", "fol")
RARELY_WRONG: dict[str, tuple[str, ...]] = {
    "sentence-not-translated": _RULES,
    "line-without-sentence": _RULES,
    "foreign-symbol": _RULES,
    "kind-as-individual": _RULES,
    "similar-names": _RULES,
    "negation-mismatch": _ALL,
    "name-left-out": _RULES,  # but only inside a proof
    "reversed-rule": _ALL,
    "inverted-rule": _ALL,
    "circular-rule": _RULES,
    "overstated": _ALL,
    "lost-contrast": _ALL,
    "unrelated-program": (*_ALL, "constraints"),
    "option-mismatch": ("constraints",),
}
"""For each check, the kinds of program on which it withholds an answer. See docs/figures.md."""


def _finding(code: str, message: str, line: int | None, sentence: str | None = None) -> Diagnostic:
    return Diagnostic(severity="warning", code=code, message=message, line=line, sentence=sentence)


def check(alignment: Alignment, *, lexical: bool = True) -> list[Diagnostic]:
    """With `lexical=False`, for numbered symbols, nothing compares a name with a sentence."""
    problem, program = alignment.problem, alignment.program
    if isinstance(program, ConstraintProgram):
        return list(_check_puzzle(alignment, program, lexical))
    found = list(_check_names(alignment, lexical))
    if lexical or all(alignment.ties):
        found += _check_coverage(alignment)
    pairs = [(problem.sentences[index], lines) for index, lines in alignment.lines_of.items()]
    pairs.append((problem.statement, list(program.queries)))
    shared = {s.line for s, tie in zip(program.premises, alignment.ties, strict=True) if tie[1:]}
    for sentence, lines in pairs:
        if lines and not shared & {statement.line for statement in lines}:
            found += _check_sentence(sentence, lines, problem.text, lexical)
    if lexical:
        found += (_finding("lost-contrast", *loss) for loss in contrasts.lost(pairs))
    return list(dict.fromkeys(found))


def _check_coverage(alignment: Alignment) -> Iterator[Diagnostic]:
    problem, program = alignment.problem, alignment.program
    translated = {words(problem.sentences[index]) for index in alignment.lines_of}
    for sentence in problem.sentences:
        if words(sentence) not in translated and content_words(sentence):
            yield _finding(
                "sentence-not-translated", f"No line translates: {sentence}", None, sentence
            )
    for statement, tie in zip(program.premises, alignment.ties, strict=True):
        if not tie and not isinstance(statement.form, Sort | Function):
            yield _finding("line-without-sentence", "No sentence says this.", statement.line)
    if program.premises and problem.sentences and not any(alignment.ties):
        yield _finding("unrelated-program", "The program is not about this text.", None)


def _check_puzzle(
    alignment: Alignment, program: ConstraintProgram, lexical: bool
) -> Iterator[Diagnostic]:
    offered = [option.letter for option in alignment.problem.options]
    if offered and sorted(program.letters) != sorted(offered):
        tested = ", ".join(program.letters)
        message = f"The options are {', '.join(offered)}, and the program tests {tested}."
        yield _finding("option-mismatch", message, program.queries[0].line)
    if lexical:
        # The sentences before the first constraint set the scene, and declarations translate them.
        scene = alignment.problem.sentences[: min(alignment.lines_of, default=0)]
        yield from (d for d in _check_coverage(alignment) if d.sentence not in scene)


def _check_names(alignment: Alignment, lexical: bool) -> Iterator[Diagnostic]:
    problem, program = alignment.problem, alignment.program
    predicates: dict[str, list[Statement[Any]]] = defaultdict(list)
    individuals: dict[str, list[Statement[Any]]] = defaultdict(list)
    arities: dict[str, dict[int, Statement[Any]]] = defaultdict(dict)
    for statement in program.statements:
        for atom in find(statement.form, Atom):
            predicates[atom.predicate].append(statement)
            arities[atom.predicate].setdefault(len(atom.args), statement)
        for name in constants(statement.form):
            individuals[str(name)].append(statement)
    for query in program.queries:
        for atom in find(query.form, Atom):
            if atom.predicate != "=" and all(user is query for user in predicates[atom.predicate]):
                yield _finding(
                    "unmentioned-query", f"No premise mentions {atom.predicate}.", query.line
                )
    for name, users in arities.items():
        for user in list(users.values())[1:] if program.kind != "fol" else []:
            yield _finding(
                "similar-names", f"{name} has another number of arguments elsewhere.", user.line
            )
    if not lexical:
        return
    source = Source((*problem.sentences, problem.statement))
    for uses in (predicates, individuals):
        for first, second in alike(list(uses)):
            if uses is individuals and source.tells_apart(first, second):
                continue
            rarer = min(first, second, key=lambda name: len(uses[name]))
            code = (
                "similar-names" if english.same_but_for_number(first, second) else "similar-tense"
            )
            for user in uses[rarer]:
                yield _finding(
                    code, f"{first} and {second} look like one name. Use one spelling.", user.line
                )
    for first, second in alike([*predicates, *(f" {name}" for name in individuals)]):
        if (
            not first.startswith(" ")
            and second.startswith(" ")
            and not source.names_individual(second)
        ):
            as_kind, as_one = predicates[first], individuals[second.strip()]
            is_kind = source.spelling(tokens(first)[-1]) in source.kinds or len(as_kind) >= len(
                as_one
            )
            for user in as_one if is_kind else as_kind:
                role = (
                    "a kind of thing, not an individual" if is_kind else "an individual, not a kind"
                )
                yield _finding(
                    "kind-as-individual", f"{first} is {role}, but is used as both.", user.line
                )


def alike(names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Pairs of names that differ only by inflection or case."""
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for name in names:
        parts = words(name)
        stems = english.bases(parts[-1]) if parts else ()
        keys = {"".join(parts[:-1]) + stem for stem in stems} | {"".join(parts)}
        keys |= {stem + "".join(parts[1:]) for stem in english.bases(parts[0])} if parts else set()
        for other in dict.fromkeys(other for key in sorted(keys) for other in groups[key]):
            if english.same_but_for_inflection(other, name):
                yield other, name
        for key in keys:
            groups[key].append(name)


def _is_about(symbol: str, text: str) -> bool:
    parts = [word for word in words(symbol) if word not in english.FUNCTION_WORDS] or words(symbol)
    said = words(text)
    stems = {word[:5] for word in said if len(word) > 5}
    joined = "".join(parts)
    is_part = len(joined) > 3 and any(
        joined in ("".join(said[n : n + 2]), "".join(said[n : n + 3])) for n in range(len(said))
    )
    return is_part or any(is_said(word, text) or word[:5] in stems for word in parts)


def _check_sentence(
    sentence: str, lines: list[Statement[Any]], text: str, lexical: bool
) -> Iterator[Diagnostic]:
    def finding(code: str, message: str, line: Statement[Any] = lines[0]) -> Diagnostic:
        return _finding(code, message, line.line, sentence)

    said = set(words(sentence))
    forms = tuple(line.form for line in lines)
    names = " ".join(symbols(forms))
    if message := _negation_mismatch(sentence, forms, lexical):
        yield from (finding("negation-mismatch", message, line) for line in lines)
    elif (
        lexical
        and all(isinstance(form, Rule | Atom) for form in forms)
        and _signs_show(sentence, forms)
    ):
        for line in lines:
            for atom in _wrongly_signed(line.form, sentence):
                yield finding(
                    "negation-mismatch",
                    f"The sentence gives {atom.predicate} the other sign.",
                    line,
                )
    if message := directions.overstatement(sentence, forms):
        yield from (finding("overstated", message, line) for line in lines)
    if not lexical:
        return
    refers_back = (
        said & {"he", "she", "it", "they", "him", "her", "his", "their", "its"}
        and not said & english.GENERAL
    )
    for line in lines:
        for symbol in symbols(line.form):
            if words(symbol) and not _is_about(symbol, text if refers_back else sentence):
                yield finding(
                    "foreign-symbol", f"{symbol} is not in the sentence: {sentence}", line
                )
        if message := directions.reversal(sentence, line.form):
            yield finding("reversed-rule", message, line)
        if message := directions.inversion(sentence, line.form):
            yield finding("inverted-rule", message, line)
        if isinstance(line.form, Rule) and set(line.form.head) <= set(line.form.body):
            yield finding("circular-rule", "The rule concludes its own condition.", line)
    if left := [
        word
        for word in dict.fromkeys(content_words(sentence))
        if not _is_about(word, names)
        and word not in "".join(words(names))
        and word not in english.IMPLIED_NEGATIONS | english.PARTIAL
    ]:
        yield finding("word-not-translated", f"The code leaves out: {', '.join(left)}.")

    elif clause := _dropped_mention(sentence, forms):
        yield finding("name-left-out", f"The code does not say who or what in: {clause}")


def _negation_mismatch(sentence: str, forms: tuple[Any, ...], lexical: bool) -> str | None:
    said, names = set(words(sentence)), " ".join(symbols(forms))
    may_hide_one = said & (english.IMPLIED_NEGATIONS | {"only"}) or _has_negative_affix(said, names)
    if may_hide_one or _rephrased(sentence, names, lexical):
        return None
    spoken, coded = english.count_negations(sentence), negations(forms)
    if spoken == 1 and not coded:
        return "The sentence has a negation, and its code has none."
    if coded and not spoken and "or" not in said:
        return "The code has a negation, and the sentence has none."
    return None


def _dropped_mention(sentence: str, forms: tuple[Any, ...]) -> str | None:
    """Where a name has given way to a variable: a clause that no atom has all the names of."""
    atoms = list(find(forms, Atom))
    individuals = {str(name) for name in constants(forms)}
    for clause in re.split(r"\b(?:[Ii]f|then|and|or|unless|but|who|that|which)\b|[,;.]", sentence):
        named = {name for name in individuals if share(name, clause) == 1}
        about = [atom for atom in atoms if share(atom.predicate, clause) == 1]
        if named and len({atom.predicate for atom in about}) == 1 and variables(tuple(about)):
            is_general = set(words(clause)) & (english.GENERAL | english.PRONOUNS)
            opens_with_name = is_said(content_words(clause)[0], " ".join(named))
            fitting = [atom for atom in about if named <= set(map(str, atom.args))]
            if opens_with_name and not is_general and all(variables(atom) for atom in fitting):
                return clause.strip()
    return None


def _has_negative_affix(said: set[str], names: str) -> bool:
    """Whether "unhappy" or "harmless" stands on one side and its root on the other."""
    named = set(words(names))
    for here, there in ((said, named), (named, said)):
        for word in here - there:
            if re.sub(r"^(?:un|in|im|il|ir|dis|non)|less$", "", word) in there:
                return True
    return False


def _rephrased(sentence: str, names: str, lexical: bool) -> bool:
    """An antonym may stand for a negation: "not alive" as Dead."""
    return lexical and any(not _is_about(name, sentence) for name in names.split())


def _signs_show(sentence: str, forms: tuple[Any, ...]) -> bool:
    """Whether each atom's sign can be compared with the words before its predicate."""
    said = set(words(sentence))
    if said & {"no", "nobody", "none", "nothing", "only", "that"}:
        return False
    spoken = english.count_negations(sentence)
    if bool(spoken) == bool(negations(forms)):
        return spoken <= 3
    return "or" in said and not spoken


def _wrongly_signed(form: Rule | Atom, sentence: str) -> Iterator[Atom]:
    line = tokens(sentence)
    for atom in find(form, Atom):
        first = content_words(atom.predicate)[:1]
        places = [token for token in line if first and is_said(first[0], token.text)]
        agrees = not places or any(atom.positive in signs(token, line) for token in places)
        if not agrees and not english.count_negations(atom.predicate):
            yield atom


def weigh(
    findings: Sequence[Diagnostic], alignment: Alignment, verdict: Verdict | None
) -> list[Diagnostic]:
    """Raise to errors the findings that are rarely wrong and that could have changed the answer.

    A proof from faithful lines stands whatever the other lines say. Unknown can come from any
    line that could have led to the query.
    """
    program = alignment.program
    lines, topic = {s.line for s in program.statements}, None
    if verdict and verdict.status is Status.OK and program.kind in ("rules", "fol"):
        if verdict.answer is not Answer.UNKNOWN:
            lines, topic = {program.premises[step.premise].line for step in verdict.proof}, ""
            lines.add(program.queries[0].line)
        elif isinstance(program, RuleProgram):
            topic = " ".join([alignment.problem.statement, *_leading_to(program)])

    intricate = {
        s.line for s in program.statements if program.kind == "fol" and not as_rule(s.form)
    }

    def matters(finding: Diagnostic) -> bool:
        if finding.code == "negation-mismatch" and finding.line in intricate:
            return False  # a formula can hold a negation without a ¬, as ⊕ does
        if finding.code == "unrelated-program" or topic is None:
            return True
        if topic and finding.code == "name-left-out":
            return False
        if topic and finding.sentence:
            return share(finding.sentence, topic) > 0
        return finding.line in lines

    def severity(finding: Diagnostic) -> str:
        if program.kind in RARELY_WRONG.get(finding.code, ()) and matters(finding):
            return "error"
        # Formulas paraphrase so freely that this hits right and wrong answers alike.
        is_noise = program.kind == "fol" and finding.code == "word-not-translated"
        return "info" if is_noise else finding.severity

    return [finding.model_copy(update={"severity": severity(finding)}) for finding in findings]


def _leading_to(program: RuleProgram) -> set[str]:
    """The predicates that the query could depend on."""
    needs: defaultdict[str, set[str]] = defaultdict(set)
    for statement in program.premises:
        for head in statement.form.head:
            needs[head.predicate] |= {atom.predicate for atom in statement.form.body}
    reached, waiting = set(), [program.query.predicate]
    while waiting:
        if (predicate := waiting.pop()) not in reached:
            reached.add(predicate)
            waiting += needs[predicate]
    return reached
