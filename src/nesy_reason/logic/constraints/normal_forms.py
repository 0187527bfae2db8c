"""Rewrite a puzzle to use only finite sorts, or only integer variables."""

import string
from collections.abc import Callable, Collection
from dataclasses import replace

from nesy_reason.logic.constraints.grounding import BUILT_IN, Grounding
from nesy_reason.logic.constraints.nodes import Choice, Function, Sort
from nesy_reason.logic.constraints.program import ConstraintProgram
from nesy_reason.logic.program import AnyProgram, InexpressibleError, Statement
from nesy_reason.logic.terms import Apply, Node, Term, rewrite


def with_named_sorts(program: AnyProgram) -> ConstraintProgram:
    """Each list of integers becomes a sort, and the options lose their letters."""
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
    if not string.ascii_uppercase.startswith("".join(program.letters)):
        raise InexpressibleError("options that are not in order: it letters them by position")
    queries = tuple(replace(q, form=Choice(q.form.test)) for q in program.queries)
    return ConstraintProgram(tuple(premises), queries)


def with_integer_variables(
    program: AnyProgram, operators: Collection[str], spell: Callable[[str], str]
) -> ConstraintProgram:
    """Each cell of each function becomes a variable; members are numbered, and True is 1."""
    ground = Grounding(program)
    numbers: dict[Term, int] = {member: place for place, member in enumerate(ground.members, 1)}
    names, premises = {}, []
    for function in ground.functions.values():
        values = (0, 1) if function.result == "bool" else ground.values(function)
        if values is None:
            raise InexpressibleError(f"the unbounded integer {function.name}")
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
        return _with_operators(node.name, args, operators)

    for index, constraint in ground.constraints.items():
        premises.append(replace(program.premises[index], form=rewrite(constraint, flatten)))
    queries = []
    for query, test, letter in zip(program.queries, ground.tests, program.letters, strict=True):
        if test.name not in ("is_valid", "is_unsat"):
            raise InexpressibleError(
                f"{test.name} (line {query.line}): it asks only what must hold"
            )
        claim = rewrite(test.args[0], flatten)
        claim = claim if test.name == "is_valid" else Apply("Not", (claim,))
        queries.append(replace(query, form=Choice(Apply("is_valid", (claim,)), letter)))
    return ConstraintProgram(tuple(premises), tuple(queries))


def _with_operators(name: str, args: tuple[Term, ...], operators: Collection[str]) -> Term:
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
    if name not in operators:
        what = (
            name if name in BUILT_IN else f"{name} applied to an unknown or out-of-range argument"
        )
        raise InexpressibleError(what)
    return Apply(name, args)
