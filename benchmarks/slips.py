"""Seed one slip into each faithful program, and count the wrong answers that get through.

    python benchmarks/slips.py [dev|test] [--show]

Each slip changes the program's answer, so with the checks off every one gives a wrong answer.
No model is called.
"""

import argparse
import json
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

from nesy_reason import run_program, solve
from nesy_reason.languages import LANGUAGES
from nesy_reason.logic.formulas import Connective, Not
from nesy_reason.logic.program import Statement
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Apply, Atom, Node, find, variables
from nesy_reason.logic.typed import nodes as typed

_TRIES = 6  # variants of one slip, to find one that changes the answer


def swapped(form, old, new):
    """The form with one node replaced, wherever that very node stands."""
    if form is old:
        return new
    if isinstance(form, tuple):
        return tuple(swapped(part, old, new) for part in form)
    if isinstance(form, Node):
        return replace(form, **{k: swapped(v, old, new) for k, v in vars(form).items()})
    return form


def each_node(program, kind, change, statements=None):
    for statement in statements or program.statements:
        for node in find(statement.form, kind):
            if (new := change(node)) is not None:
                yield program.with_form(statement, swapped(statement.form, node, new))


def conclusion_added(program, language, case, rng):
    comments = [None, case["question"], "assumed", rng.choice(program.premises).comment]
    match program.query:
        case typed.Query("", (claim,)):
            form = typed.Fact(claim)
        case _ if not program.is_relational:
            return
        case Atom() as atom:
            form = program.rule_form(Rule((atom,)))
        case form:
            pass
    added = Statement(form, comment=rng.choice(comments))
    yield replace(program, premises=(*program.premises, added))


def sentence_dropped(program, language, case, rng):
    stated = [
        s for s in program.premises if not s.is_assumed and not program.is_declaration(s.form)
    ]
    for comment in dict.fromkeys(s.comment for s in stated if s.comment):
        yield program.without(s for s in stated if s.comment == comment)


def name_changed(program, language, case, rng):
    def change(atom):
        name = atom.predicate
        spelled = rng.choice([f"is {name}", f"{name} status", f"has {name}", f"{name}ed"])
        return (
            replace(atom, predicate=language.predicate_name(spelled)) if atom.proposition else None
        )

    return each_node(program, Atom, change)


def other_conclusion(program, language, case, rng):
    query = program.queries[0]
    if isinstance(query.form, typed.Query):
        for name in program.meanings():
            yield program.with_form(query, typed.Query(query.form.verb, (typed.Name(name),)))
    atoms = [atom for s in program.premises for atom in find(s.form, Atom) if atom.proposition]
    names = program.individuals(tuple(s.form for s in program.statements))
    for atom in atoms if names else ():
        ground = atom.bound({variable: rng.choice(names) for variable in variables(atom)})
        if (ground.predicate, ground.args) not in [
            (m.name, m.args) for m in program.mentions(query.form)
        ]:
            yield program.with_form(query, program.literal_form(ground))


def rule_reversed(program, language, case, rng):
    """Where a language compares numbers, also a comparison that is turned round."""

    def change(node):
        match node:
            case Rule(head, body) if body:
                return Rule(body, head)
            case Connective("→", (condition, conclusion)):
                return Connective("→", (conclusion, condition))
            case typed.Comparison(operands, (sign,)) if sign[0] in "<>":
                return typed.Comparison(operands[::-1], (sign,))
            case Apply("<" | ">" | "<=" | ">=" as sign, operands):
                return Apply(sign, operands[::-1])

    return each_node(program, Node, change, program.premises)


def negation_changed(program, language, case, rng):
    negated = [node.body for s in program.statements for node in find(s.form, Not)]

    def change(node):
        match node:
            case Not(body) | typed.Not(body):
                return body
            case Atom() if not any(node is body for body in negated):
                return program.literal_form(node.opposite)
            case typed.Head(_, _, None, is_negated):
                return replace(node, is_negated=not is_negated)
            case typed.Fact(typed.Name() | typed.Call() as claim):
                return typed.Fact(typed.Not(claim))
            case Apply("==" | "!=" as sign, operands):
                return Apply("==" if sign == "!=" else "!=", operands)

    return each_node(
        program, Node, change, program.statements if not program.letters else program.premises
    )


def number_changed(program, language, case, rng):
    def change(number):
        return typed.Number(rng.choice([f"1{number.text}", str(int(number.value) + 7)]))

    stated = [s for s in program.premises if not program.is_declaration(s.form)]
    return each_node(program, typed.Number, change, stated)


SLIPS = (
    conclusion_added,
    sentence_dropped,
    name_changed,
    other_conclusion,
    rule_reversed,
    negation_changed,
    number_changed,
)


def said(result):
    return result.answer, result.choice, list(result.values.values())


def replay(case, reply):
    return solve(
        case["context"],
        case["question"],
        options=case.get("options"),
        language=case["language"],
        model=lambda _: reply,
        max_repairs=0,
    )


def slipped(slip, case, faithful):
    """A reply with this slip that runs, and gives another answer than the faithful one."""
    language, rng = LANGUAGES.get(case["language"]), random.Random(case["id"] + slip.__name__)
    variants = list(slip(language.parse(case["reply"]), language, case, rng))
    for variant in rng.sample(variants, min(len(variants), _TRIES)):
        reply = language.render(variant)
        result = run_program(reply, language)
        if result.status == "ok" and said(result) != said(faithful):
            return reply
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("half", nargs="?", choices=("dev", "test"), default="test")
    parser.add_argument("--show", action="store_true", help="print each miss and false alarm")
    arguments = parser.parse_args()
    lines = Path(__file__).with_name(f"faithful_{arguments.half}.jsonl").read_text("utf-8")
    tried, failed = Counter(), Counter()
    for case in map(json.loads, lines.splitlines()):
        faithful = run_program(case["reply"], case["language"])
        replies = {slip.__name__: slipped(slip, case, faithful) for slip in SLIPS}
        for name, reply in {"faithful": case["reply"], **replies}.items():
            if reply is None:
                continue
            result = replay(case, reply)
            is_right = result.status == "ok" and said(result) == said(faithful)
            is_failure = not is_right and (name == "faithful" or result.status == "ok")
            tried[name, case["language"]] += 1
            failed[name, case["language"]] += is_failure
            if is_failure and arguments.show:
                errors = [str(d) for d in result.diagnostics if d.severity == "error"]
                print(f"--- {name} {case['id']}: {case['question']}\n{reply}", *errors, sep="\n")
    languages = sorted({language for _, language in tried})
    print(
        f"| Slip: wrong answers | {' | '.join(languages)} | All |\n|{'---|' * (len(languages) + 2)}"
    )
    names = [slip.__name__ for slip in SLIPS]
    rows = {name.replace("_", " "): [name] for name in names}
    for title, chosen in (
        rows | {"All slips": names, "Faithful: answers lost": ["faithful"]}
    ).items():
        cells = []
        for among in (*([language] for language in languages), languages):
            keys = [(name, language) for name in chosen for language in among]
            cells.append(f"{sum(failed[k] for k in keys)} of {sum(tried[k] for k in keys)}")
        print(f"| {title} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
