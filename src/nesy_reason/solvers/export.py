"""Programs as the solvers' own files, to run without this library."""

import re
from collections.abc import Callable
from typing import Any

from nesy_reason.errors import ConversionError
from nesy_reason.logic import asp
from nesy_reason.logic.asp import nodes
from nesy_reason.logic.asp.binding import named_variables
from nesy_reason.logic.constraints.grounding import Grounding
from nesy_reason.logic.constraints.program import ConstraintProgram
from nesy_reason.logic.formulas import FormulaProgram, classical, rule_as_formula
from nesy_reason.logic.program import AnyProgram, Statement
from nesy_reason.logic.rules import Rule, RuleProgram
from nesy_reason.logic.smtlib.program import SmtProgram
from nesy_reason.logic.terms import Apply, Atom, Node, Term, Var, find, rewrite, variables
from nesy_reason.logic.typed.program import TypedProgram
from nesy_reason.solvers.answer_sets import ascii_name
from nesy_reason.solvers.smt.declared import DeclaredScript
from nesy_reason.solvers.smt.formulas import FormulaScript
from nesy_reason.solvers.smt.scripts import PuzzleScript, Script
from nesy_reason.solvers.smt.typed.export import residue_file

_CONSISTENT = ("inconsistent if unsat", "true")


def clingo_file(program: AnyProgram) -> str:
    """For a program whose names are already spelled as ASP spells them."""
    forms = tuple(statement.form for statement in program.premises)
    optimises = any(isinstance(form, nodes.Optimisation | nodes.WeakConstraint) for form in forms)
    options = "--opt-mode=optN " if optimises else ""
    query, opposite = (asp.spell(a, ascii_name) for a in (program.query, program.query.opposite))
    if asked := tuple(named_variables(program.query)):
        holds = "the values for which the query holds"
        shown = [f"#show {asp.spell(Apply('values', asked), ascii_name)} : {query}."]
    else:
        holds = "true, false or neither (Unknown)"
        shown = [f"#show true : {query}."]
        shown += [] if variables(program.query) else [f"#show false : {opposite}."]
    lines = [
        f"% Run: clingo FILE {options}--enum-mode=cautious 0",
        f"% The last answer holds {holds}. UNSATISFIABLE is inconsistent.",
        *(asp.spell(form, ascii_name) for form in forms),
        "#show.",
        *shown,
    ]
    return "\n".join(lines) + "\n"


def pyke_files(program: AnyProgram) -> dict[str, str]:
    """`facts.kfb` and `rules.krb`. Predicates get a prefix, so that none is a Pyke keyword."""

    def plain(name: str) -> str:
        return re.sub(r"[^A-Za-z0-9]", lambda found: f"_{ord(found[0]):x}_", name)

    def term(argument: Term) -> str:
        if isinstance(argument, Var):
            return f"$v{plain(argument.name)}"
        return f"'{plain(argument)}'" if isinstance(argument, str) else str(argument)

    def atom(of: Atom, sign: str | None = None) -> str:
        return (
            f"p_{plain(of.predicate)}({', '.join([*map(term, of.args), sign or str(of.positive)])})"
        )

    facts = [atom(head) for s in program.premises if not s.form.body for head in s.form.head]
    rules = [
        f"# Activate 'rules', then prove: facts.{atom(program.query, '$sign')}",
        f"# $sign = {program.query.positive} is True, the other sign False, no proof Unknown.",
    ]
    # Pyke raises KeyError for a goal whose predicate it has never seen, so one rule names it.
    query = atom(program.query)
    rules += [
        "",
        "query",
        "    foreach",
        f"        facts.{query}",
        "    assert",
        f"        facts.{query}",
    ]
    for number, statement in enumerate((s for s in program.premises if s.form.body), 1):
        rules += ["", f"rule{number}", "    foreach"]
        rules += [f"        facts.{atom(part)}" for part in statement.form.body]
        rules += ["    assert", *(f"        facts.{atom(part)}" for part in statement.form.head)]
    return {"facts.kfb": "\n".join([*facts, ""]), "rules.krb": "\n".join([*rules, ""])}


def smt_file(program: AnyProgram) -> str:
    if program.kind == TypedProgram.kind:
        return residue_file(program)
    if program.kind not in _SMT_CHECKS:
        raise ConversionError(f"SMT-LIB cannot express {program.describe()}.")
    script, checks = _SMT_CHECKS[program.kind](program)
    lines = ["; Run: z3 FILE", *script.declarations]
    lines += [f"(assert {premise})" for premise in script.premises.values()]
    for label, formula in checks:
        lines.append(f'(echo "{label}") (push) (assert {formula}) (check-sat) (pop)')
    for item, term in script.sought.items():
        label = f"{script.written(item)}, in one case that fits".replace('"', '""')
        lines.append(f'(echo "{label}") (check-sat) (get-value ({term}))')
    return "\n".join(lines) + "\n"


def _formula_checks(script: FormulaScript) -> tuple[Script, list[tuple[str, str]]]:
    if script.sought:
        return script, [_CONSISTENT]
    goal = script.goals[0]
    return script, [_CONSISTENT, ("True if unsat", f"(not {goal})"), ("False if unsat", goal)]


def _puzzle_checks(program: ConstraintProgram) -> tuple[Script, list[tuple[str, str]]]:
    ground = Grounding(program)
    script, checks = PuzzleScript(ground), [_CONSISTENT]
    for letter, test in zip(program.letters, ground.tests, strict=True):
        checks += _checks(script, f"{letter} passes", test)
    return script, checks


def _rule_checks(program: RuleProgram) -> tuple[Script, list[tuple[str, str]]]:
    """Each negated predicate becomes a predicate of its own, so there is no contraposition."""

    def split(node: Node) -> Node:
        return (
            Atom(f"not {node.predicate}", node.args)
            if isinstance(node, Atom) and not node.positive
            else node
        )

    premises = tuple(Statement(rewrite(s.form, split)) for s in program.premises)
    sides = tuple(
        Statement(rewrite(atom, split)) for atom in (program.query, program.query.opposite)
    )
    script = FormulaScript(classical(RuleProgram(premises, sides)))
    no_clash = ["true"]
    for atom in {
        a.signature: a for a in find(tuple(s.form for s in program.premises), Atom)
    }.values():
        if not atom.positive:
            names = tuple(Var(f"x{n}") for n in range(len(atom.args)))
            clash = (Atom(atom.predicate, names), Atom(f"not {atom.predicate}", names))
            no_clash.append(
                script.spell(rule_as_formula(Rule((Atom("no clash", (), False),), clash)))
            )
    consistent = f"(and {' '.join(no_clash)} {script.spell(Atom('no clash'))})"
    true, false = (f"(not {goal})" for goal in script.goals)
    return script, [
        ("inconsistent if unsat", consistent),
        ("True if unsat", true),
        ("False if unsat", false),
    ]


def _checks(
    script: PuzzleScript, label: str, test: Apply, wanted: bool = True
) -> list[tuple[str, str]]:
    def check(formula: str, satisfiable: bool, joint: str = "if") -> tuple[str, str]:
        return f"{label} {joint} {'sat' if satisfiable == wanted else 'unsat'}", formula

    if test.name == "is_exception":
        assert isinstance(test.args[0], Apply)
        return _checks(script, label, test.args[0], not wanted)
    if test.name == "is_accurate_list":
        joint = "only if" if wanted else "if"
        none = check(f"(not {script.spell(Apply('Or', test.args))})", False, joint)
        return [none, *(check(script.spell(item), True, joint) for item in test.args)]
    claim = script.spell(test.args[0])
    return [check(f"(not {claim})" if test.name == "is_valid" else claim, test.name == "is_sat")]


_SMT_CHECKS: dict[str, Callable[[Any], tuple[Script, list[tuple[str, str]]]]] = {
    RuleProgram.kind: _rule_checks,
    FormulaProgram.kind: lambda program: _formula_checks(FormulaScript(program)),
    SmtProgram.kind: lambda program: _formula_checks(DeclaredScript(program)),
    ConstraintProgram.kind: _puzzle_checks,
}
"""For each kind: its script, and each formula to test with what the outcome means."""
