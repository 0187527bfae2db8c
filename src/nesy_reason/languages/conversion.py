"""Rewrite a program for another language, or refuse and name what would change its meaning."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from nesy_reason.errors import ConversionError
from nesy_reason.languages import csp
from nesy_reason.languages.base import Language
from nesy_reason.languages.reader import read
from nesy_reason.logic.asp import LARGEST
from nesy_reason.logic.constraints import Choice, Function, Sort
from nesy_reason.logic.formulas import NotARuleError, classical, formula_as_rules
from nesy_reason.logic.grounding import BUILT_IN, ConstraintProgram, Grounding
from nesy_reason.logic.program import AnyProgram, Statement
from nesy_reason.logic.rules import Rule, RuleProgram
from nesy_reason.logic.terms import Apply, Atom, Node, Term, constants, find, rename, rewrite


def convert_program(program: AnyProgram, source: Language, target: Language) -> AnyProgram:
    if source is target:
        return program
    if program.kind != target.kind:
        _refuse_negation(program, target)
    return transcribe(program, target)


def transcribe(program: AnyProgram, target: Language) -> AnyProgram:
    """The same statements in `target`, whether or not its logic draws the same conclusions."""
    if isinstance(program, ConstraintProgram) and target.kind == program.kind:
        converted = _as_csp(program) if isinstance(target, csp.Csp) else _as_sat(program)
    elif isinstance(program, RuleProgram) and target.kind in ("rules", "fol"):
        converted = _respelled(classical(program) if target.kind == "fol" else program, target)
    elif program.kind == "fol" and target.kind in ("rules", "fol"):
        converted = _respelled(
            _as_rules(program, target) if target.kind == "rules" else program, target
        )
    elif program.kind == target.kind:
        converted = program
    else:
        raise ConversionError(f"{target.name} cannot express {program.describe()}.")
    converted = target.assemble(list(converted.premises), list(converted.queries))
    check = read(target.render(converted), target)
    if check.program is None:
        raise ConversionError(f"{target.name} cannot express this: {check.diagnostics[0].message}")
    return converted


def _refuse_negation(program: AnyProgram, target: Language) -> None:
    """Rules and classical logic agree exactly when no premise holds a negation."""
    if {program.kind, target.kind} != {"rules", "fol"}:
        return
    rules = program if isinstance(program, RuleProgram) else _as_rules(program, target)
    for statement in rules.premises:
        if not all(atom.positive for atom in find(statement.form, Atom)):
            raise ConversionError(
                f"The negation on line {statement.line} would change its meaning in {target.name}: "
                "first-order logic reasons by contraposition, and rule languages do not."
            )


def _as_rules(program: AnyProgram, target: Language) -> RuleProgram:
    def rules(statement: Statement[Any]) -> list[Rule]:
        try:
            return formula_as_rules(statement.form)
        except NotARuleError as construct:
            message = f"{target.name} cannot express {construct} (line {statement.line})."
            raise ConversionError(message) from None

    premises = [replace(s, form=rule) for s in program.premises for rule in rules(s)]
    (asked, *more) = rules(program.queries[0])
    if more or asked.body or asked.head[1:]:
        raise ConversionError(
            f"{target.name} cannot ask a compound conclusion: its query is one atom."
        )
    return RuleProgram(tuple(premises), (replace(program.queries[0], form=asked.head[0]),))


def _distinctly(spell: Callable[[str], str]) -> Callable[[str], str]:
    """Spell names for the target, numbering any two that would otherwise become one."""
    names: dict[str, str] = {}
    taken: set[str] = set()

    def spelled(name: str) -> str:
        if name not in names:
            wanted = candidate = spell(name if any(map(str.isalnum, name)) else "blank")
            count = 1
            while candidate in taken:
                count += 1
                candidate = f"{wanted}_{count}"
            names[name] = candidate
            taken.add(candidate)
        return names[name]

    return spelled


def _respelled(program: AnyProgram, target: Language) -> AnyProgram:
    predicate = _distinctly(target.predicate_name)
    variable = _distinctly(target.variable_name)

    @_distinctly
    def constant(name: str) -> str:
        """One letter could be taken for a variable, and a bare number for an integer."""
        bare = name.strip("\"'")
        return target.constant_name(bare if bare[1:] and not bare.isdigit() else f"c_{bare}")

    def respell(statement: Statement[Any]) -> Statement[Any]:
        if (
            any(isinstance(c, int) and abs(c) > LARGEST for c in constants(statement.form))
            and target.name == "asp"
        ):
            raise ConversionError(
                f"asp cannot hold an integer past 32 bits (line {statement.line})."
            )
        named = rename(
            statement.form,
            lambda a: a.predicate if a.predicate == "=" else predicate(a.predicate),
            constant,
            variable,
        )
        return replace(statement, form=named)

    return type(program)(
        tuple(map(respell, program.premises)), tuple(map(respell, program.queries))
    )


def _as_sat(program: ConstraintProgram) -> AnyProgram:
    premises: list[Statement[Term]] = []
    sorts: dict[tuple[int, ...], str] = {}
    for statement in program.premises:
        form = statement.form
        if isinstance(form, Function) and isinstance(form.result, tuple):
            if form.result not in sorts:
                sorts[form.result] = f"values{len(sorts) + 1}"
                premises.append(Statement(Sort(sorts[form.result], form.result)))
            form = replace(form, result=sorts[form.result])
        premises.append(replace(statement, form=form))
    if "".join(program.letters) not in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[: len(program.letters)]:
        raise ConversionError("sat letters its options by position, and these are not in order.")
    queries = tuple(replace(q, form=Choice(q.form.test)) for q in program.queries)
    return ConstraintProgram(tuple(premises), queries)


def _as_csp(program: ConstraintProgram) -> AnyProgram:
    """Each cell of each function becomes a variable; members are numbered, and True is 1."""
    ground = Grounding(program)
    numbers: dict[Term, int] = {member: place for place, member in enumerate(ground.members, 1)}
    spell, names, premises = _distinctly(lambda name: "_".join(name.split())), {}, []
    for function in ground.functions.values():
        values = (0, 1) if function.result == "bool" else ground.values(function)
        if values is None:
            raise ConversionError(f"csp cannot express the unbounded integer {function.name}.")
        domain = tuple(value if isinstance(value, int) else numbers[value] for value in values)
        for cell in ground.cells(function):
            names[cell] = spell(" ".join([cell.name, *map(str, cell.args)]))
            premises.append(Statement[Term](Function(names[cell], (), domain)))

    def flatten(node: Node) -> Term:
        if not isinstance(node, Apply):
            return node
        if node in names:
            is_flag = ground.functions[node.name].result == "bool"
            return Apply("==", (names[node], 1)) if is_flag else names[node]
        args = tuple(numbers.get(arg, arg) if isinstance(arg, str) else arg for arg in node.args)
        return _csp_operator(node.name, args)

    for index, constraint in ground.constraints.items():
        premises.append(replace(program.premises[index], form=rewrite(constraint, flatten)))
    queries = []
    for query, test, letter in zip(program.queries, ground.tests, program.letters, strict=True):
        if test.name not in ("is_valid", "is_unsat"):
            raise ConversionError(
                f"csp cannot express {test.name} (line {query.line}): it asks only what must hold."
            )
        claim = rewrite(test.args[0], flatten)
        claim = claim if test.name == "is_valid" else Apply("Not", (claim,))
        queries.append(replace(query, form=Choice(Apply("is_valid", (claim,)), letter)))
    return ConstraintProgram(tuple(premises), tuple(queries))


def _csp_operator(name: str, args: tuple[Term, ...]) -> Term:
    match name, args:
        case "Implies", (condition, conclusion):
            return Apply("Or", (Apply("Not", (condition,)), conclusion))
        case "Iff" | "Xor", _:
            return Apply("==" if name == "Iff" else "!=", args)
        case "If", (condition, 1, 0):
            return condition
        case "Sum", _:
            total: Term = args[0] if args else 0
            for arg in args[1:]:
                total = Apply("+", (total, arg))
            return total
    if name not in csp.OPERATORS:
        what = (
            name if name in BUILT_IN else f"{name} applied to an unknown or out-of-range argument"
        )
        raise ConversionError(f"csp cannot express {what}.")
    return Apply(name, args)
