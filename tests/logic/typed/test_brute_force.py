"""Random programs with defaults, overrides and missing inputs, against a list of all their cases.

The reference shares nothing with the product: Python itself works out each expression.
"""

import functools
import itertools
import os
import random
from typing import NamedTuple

from nesy_reason.languages import LANGUAGES
from nesy_reason.solvers import SOLVERS

PROGRAMS = int(os.environ.get("TYPED_PROGRAMS", "150"))
BOOL, LEVEL, THINGS = (False, True), (0, 1, 2), ("one", "two")
SYMBOLS = {"aa": BOOL, "nn": LEVEL, "kk": BOOL, "ff": LEVEL, "gg": BOOL, "hh": LEVEL}
"""A rule reads only the symbols before its own. The first three are inputs."""
PER_THING = ("kk", "ff")
CELLS = [(s, t) for s in SYMBOLS for t in (THINGS if s in PER_THING else [None])]


class Rule(NamedTuple):
    symbol: str
    argument: str | None
    value: str
    condition: str
    label: int | None
    """`None` for a default."""
    overrides: int | None

    def __str__(self):
        lead = "default" if self.label is None else f"r{self.label}"
        lead += f" overrides r{self.overrides}" * (self.overrides is not None)
        lead += ":" * (self.label is not None)
        return f"{lead} {written(self.symbol, self.argument)} = {self.value} when {self.condition}"


def written(symbol, argument):
    return f"{symbol}({argument})" if argument else symbol


def atom(rng, symbols, kind, things):
    options = [symbol for symbol in symbols if SYMBOLS[symbol] is kind]
    if not options or rng.random() < 0.25:
        return str(rng.choice(kind))
    symbol = rng.choice(options)
    return written(symbol, rng.choice(things) if symbol in PER_THING else None)


def number(rng, symbols, things):
    first, second = (atom(rng, symbols, LEVEL, things) for _ in range(2))
    shapes = ["{0}", "{0}", "{0} - {1}", "({0} - 3) // 2", "({0} + {1}) % -2", "max({0}, {1})"]
    return rng.choice([*shapes, "{0} * {1}", "abs({0} - {1}) / 2"]).format(first, second)


def condition(rng, symbols, things, depth=2):
    roll = rng.random()
    if roll < 0.4 or not depth:
        return rng.choice(["", "not "]) + atom(rng, symbols, BOOL, things)
    if roll < 0.65:
        sides = (number(rng, symbols, things) for _ in range(2))
        return rng.choice([" < ", " == ", " >= ", " != "]).join(sides)
    if roll < 0.75:
        inner = condition(rng, symbols, (*things, "y"), depth - 1)
        return f"{rng.choice(['all', 'any'])}({inner} for y in Thing)"
    parts = (f"({condition(rng, symbols, things, depth - 1)})" for _ in range(2))
    return rng.choice([" and ", " or "]).join(parts)


def random_rules(rng):
    rules, names = [], list(SYMBOLS)
    for place, symbol in enumerate(names):
        labels = []
        strict = rng.randint(1, 3) if place >= 3 else 0
        for is_default in [False] * strict + [True] * (rng.random() < (0.7 if strict else 0.25)):
            argument = rng.choice(["x", "x", *THINGS]) if symbol in PER_THING else None
            things = (*THINGS, "x") if argument == "x" else THINGS
            value = atom(rng, names[:place], SYMBOLS[symbol], things)
            when = "True" if rng.random() < 0.3 else condition(rng, names[:place], things)
            label = overrides = None
            if not is_default:
                label = labels[-1] if labels and rng.random() < 0.2 else len(rules)
                lower = [other for other in labels if other < label]
                overrides = rng.choice(lower) if lower and rng.random() < 0.7 else None
                labels.append(label)
            rules.append(Rule(symbol, argument, value, when, label, overrides))
    return rules


@functools.cache
def compiled(expression):
    return compile(expression, "expression", "eval")


def value_of(expression, case, thing=None):
    names = {"Thing": THINGS, "one": "one", "two": "two", "x": thing}
    for symbol in SYMBOLS:
        is_function = symbol in PER_THING
        names[symbol] = (
            (lambda t, s=symbol: case[s, t]) if is_function else case.get((symbol, None))
        )
    return eval(compiled(expression), names)  # noqa: S307  (written just above, by no model)


def ruled_values(rules, cell, case, is_given):
    own = [rule for rule in rules if rule.symbol == cell[0]]
    met = [r for r in own if r.argument in ("x", cell[1]) and value_of(r.condition, case, cell[1])]
    strict = [rule for rule in met if rule.label is not None]
    beaten = {rule.overrides for rule in strict} - {None}
    for _ in own:
        beaten |= {rule.overrides for rule in own if rule.label in beaten} - {None}
    applying = [rule for rule in strict if rule.label not in beaten]
    if not strict and not is_given:
        applying = met
    return {value_of(rule.value, case, cell[1]) for rule in applying}


def all_cases(rules, given, facts):
    """Each case that fits, with the cells whose rules disagree in it."""
    cases = [({}, frozenset())]
    for cell in CELLS:
        longer = []
        for case, clashes in cases:
            values = ruled_values(rules, cell, case, cell in given)
            for value in values if len(values) == 1 else SYMBOLS[cell[0]]:
                if given.get(cell, value) == value:
                    longer.append(
                        ({**case, cell: value}, clashes | {cell} if len(values) > 1 else clashes)
                    )
        cases = longer
    return [(case, clashes) for case, clashes in cases if all(value_of(f, case) for f in facts)]


def expected(verb, results):
    if verb == "":
        return str(results[0]) if len(set(results)) == 1 else "Unknown"
    if verb == "find":
        return results[0] if len(set(results)) == 1 else "Unknown"
    return min(results) if verb == "minimize" else max(results)


def inputs_that_matter(cases, results):
    """Those whose change alone makes a result possible that was not."""
    inputs, possible = CELLS[:4], {}
    for (case, _), result in zip(cases, results, strict=True):
        possible.setdefault(tuple(case[cell] for cell in inputs), set()).add(result)
    found = set()
    for first, second in itertools.combinations(possible, 2):
        changed = [cell for cell, a, b in zip(inputs, first, second, strict=True) if a != b]
        if len(changed) == 1 and possible[first].isdisjoint(possible[second]):
            found.add(written(*changed[0]))
    return found


def check(seed):
    rng, names = random.Random(seed), list(SYMBOLS)
    rules = random_rules(rng)
    chosen = [cell for cell in CELLS if rng.random() < (0.55 if cell in CELLS[:4] else 0.06)]
    given = {cell: rng.choice(SYMBOLS[cell[0]]) for cell in chosen}
    facts = [f"({condition(rng, names, THINGS)}) or False" for _ in range(rng.random() < 0.4)]
    verb = rng.choice(["", "", "find", "find", "minimize", "maximize"])
    asked = number(rng, names[3:], THINGS) if verb else condition(rng, names[3:], THINGS)
    lines = ["Declarations:", "Thing = one | two", "Level = 0..2"]
    for symbol, kind in SYMBOLS.items():
        name = written(symbol, "Thing" if symbol in PER_THING else None)
        lines.append(f"{name}: {'Bool' if kind is BOOL else 'Level'}")
    lines += ["Rules:", *map(str, rules), "Facts:", *facts]
    lines += [f"{written(*cell)} == {value}" for cell, value in given.items()]
    text = "\n".join([*lines, "Query:", f"{verb} {asked}"])

    verdict = SOLVERS.get("z3").solve(LANGUAGES.get("typed").parse(text))
    cases = all_cases(rules, given, facts)
    always = frozenset.intersection(*(clashes for _, clashes in cases)) if cases else None
    if verdict.status == "inconsistent" or not cases:
        assert verdict.status == "inconsistent" and (always or not cases), text
        return "inconsistent"
    assert not any(written(*cell) == asked or cell in given for cell in always), text
    results = [value_of(asked, case) for case, _ in cases]
    got = next(iter(verdict.values.values())) if verdict.values else str(verdict.answer)
    assert got == expected(verb, results), text
    if got != "Unknown":
        return verb or got
    varying = {written(*cell) for cell in CELLS[:4] if len({case[cell] for case, _ in cases}) > 1}
    if not facts and set(given) <= set(CELLS[:4]):  # nothing ties one unknown to another
        assert inputs_that_matter(cases, results) <= {*verdict.depends_on, *defaulted(rules)}, text
    assert set(verdict.depends_on) <= varying, text
    assert verdict.depends_on or verdict.diagnostics, text
    return got


def defaulted(rules):
    """An input with a default follows the others, so it may differ without being missing."""
    symbols = {rule.symbol for rule in rules if rule.label is None}
    return {written(*cell) for cell in CELLS if cell[0] in symbols}


def test_the_solver_agrees_with_brute_force():
    outcomes = {check(seed) for seed in range(PROGRAMS)}
    assert outcomes == {"True", "False", "Unknown", "inconsistent", "find", "minimize", "maximize"}
