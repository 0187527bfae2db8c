"""Our reading of ASP, held to clingo's own: on random programs, and on recorded grid puzzles."""

import importlib.util
import random
from pathlib import Path

import clingo
import clingo.ast
import pytest

from nesy_reason.languages import LANGUAGES
from nesy_reason.languages.base import read
from nesy_reason.solvers import ClingoSolver

ASP = LANGUAGES.get("asp")
DOMAIN = 'n(1..2). k(a; "b. %"). { p(X) : n(X) }. #const c = 2.\n'
QUERY = "\nQuery:\nq(1)."
CHANGE_NO_ANSWER = {"Program", "Comment", "Defined", "Heuristic"}


class Writer:
    """Writes statements as lists of tokens, in all of clingo's language that we take."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def pick(self, *choices):
        choice = self.random.choice(choices)
        return choice() if callable(choice) else choice

    def several(self, write, separator, least=1):
        return f" {separator} ".join(write() for _ in range(self.random.randint(least, 2)))

    def number(self, depth=2):
        if depth == 0 or self.random.random() < 0.55:
            return self.pick("0", "1", "2", "X", "X", "c", "0x1")
        a, b = self.number(depth - 1), self.number(depth - 1)
        sign = self.pick("+", "-", "*", "/", "\\", "**", "&", "?", "^", "..")
        return self.pick(
            *[f"{a} {sign} {b}"] * 4, f"( {a} )", f"- {a}", f"~ {a}", f"| {a} |", f"( {a} ; {b} )"
        )

    def term(self):
        a, b = self.number(1), self.number(1)
        others = ("a", '"b. %"', "#sup", "#inf", f"f( {a} )", f"( {a} , )", f"( {a} , {b} )", "( )")
        return self.pick(self.number, self.number, self.number, self.pick(*others))

    def atom(self):
        name = self.pick("p", "q", "q", "-q", "r'")
        return self.pick(name, *[f"{name}( {self.term()} )"] * 3, f"{name}( 1 ; {self.term()} )")

    def relation(self):
        return self.pick("=", "!=", "<", "<=", ">", ">=", "==", "<>")

    def literal(self):
        comparison = f"{self.term()} {self.relation()} {self.several(self.term, self.relation())}"
        core = self.pick(*[self.atom] * 5, comparison, comparison, "#true", "#false")
        return self.pick("", "", "", "not ", "not not ") + core

    def conditions(self):
        local = self.pick("n( Y ) , p( Y )", self.literal, "")
        return self.pick("", f" : {local}")

    def conditional(self):
        return self.pick(self.literal() + self.conditions(), "q( Y + 1 ) : n( Y )")

    def bounded(self, text):
        lower = self.pick("", "", f"{self.number(1)} ", f"{self.number(1)} {self.relation()} ")
        upper = self.pick("", f" {self.number(1)}", f" {self.relation()} {self.number(1)}")
        return lower + text + upper

    def aggregate(self, in_head):
        def element():
            items = self.several(self.number, ",", least=0)
            if in_head:
                return f"{items} : {self.literal()}{self.conditions()}"
            return self.pick(f"{items} : {self.literal()}", "Y , 1 : p( Y )")

        function = self.pick("#count", "#sum", "#sum+", "#min", "#max")
        counted = f"{function} {{ {self.several(element, ';', least=0)} }}"
        return self.bounded(self.pick(counted, f"{{ {self.several(self.conditional, ';')} }}"))

    def body(self):
        def part():
            counted = self.pick("", "not ") + self.aggregate(in_head=False)
            return self.pick(self.literal, self.literal, self.conditional, counted)

        return self.pick("n( X )", f"n( X ) , {self.several(part, ';')}")

    def cost(self):
        return self.number(1) + self.pick("", " @ 2", " @ X") + self.pick("", " , X")

    def statement(self):
        disjunction = self.several(self.conditional, self.pick(";", "|", ","))
        head = self.pick(self.atom, disjunction, self.aggregate(in_head=True))
        direction = self.pick("#minimize", "#maximise")
        return self.pick(
            *[f"{head} :- {self.body()} ."] * 8,
            f":- {self.body()} , not p( X ) .",
            f":~ {self.body()} . [ {self.cost()} ]",
            f"{direction} {{ {self.cost()} : p( X ) }} .",
            "#edge ( X , 3 - X ) : p( X ) .",
            self.pick("#show q / 1 .", "#show X : p( X ) .", "#defined r / 0 ."),
        )

    def spaced(self, statement):
        """As people lay it out: over several lines, with comments, and with no spaces."""
        first, *tokens = statement.replace('"b. %"', "STRING").split()
        text = first
        for token in tokens:
            gap = self.pick(*[" "] * 12, "\n  ", " % so. p(3).\n", " %* q(1). *% ")
            may_touch = token in ",;)]}" or text[-1] in "({[,;"
            if text == "-":  # a dash and a space before a statement could be a bullet
                gap = ""
            text += self.pick(gap, "") + token if may_touch else gap + token
        return text.replace("STRING", '"b. %"') + self.pick("\n", "\n\n", " ")

    def program(self):
        return DOMAIN + "".join(self.spaced(self.statement()) for _ in range(3))


def statements(text):
    """What clingo's parser makes of a text, without what changes no answer."""
    found = []
    clingo.ast.parse_string(text, found.append, logger=lambda *_: None)
    kinds = (each.ast_type.name for each in found)
    return sorted(k for k in kinds if k not in CHANGE_NO_ANSWER and not k.startswith("Show"))


def optimal_answer_sets(text):
    control = clingo.Control(["0", "--opt-mode=enum", "--warn=none"], logger=lambda *_: None)
    control.add(text)
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        found = [(m.cost, sorted(map(str, m.symbols(atoms=True)))) for m in models]
    return sorted(atoms for cost, atoms in found if cost == min(found)[0])


def check(seed):
    """Whether clingo takes the seed's program. If it does, we must make the same of it."""
    text = Writer(seed).program()
    try:
        expected = optimal_answer_sets(text)
    except RuntimeError:
        return False
    reading = read(text + QUERY, ASP)
    assert reading.program, (text, reading.diagnostics)
    rebuilt = "\n".join(ASP.format(premise.form) for premise in reading.program.premises)
    assert statements(rebuilt) == statements(text), text
    assert optimal_answer_sets(rebuilt) == expected, text
    assert read(rebuilt + QUERY, ASP).program == reading.program, text
    found = ClingoSolver().consequences(reading.program)
    if isinstance(found, tuple):
        cautious = set.intersection(*map(set, expected))
        assert {ASP.literal(atom).replace(", ", ",") for atom in found} == cautious, text
    elif found.status == "inconsistent":
        assert not expected, text
    else:
        assert found.diagnostics[0].code in ("undefined-operation", "integer-range"), (text, found)
    return True


def test_random_programs_keep_their_statements_and_their_answer_sets():
    assert sum(map(check, range(120))) > 80


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_program_is_refused_or_loses_no_statement(seed):
    for number in range(25):
        writer = Writer(f"{seed} {number}")
        tokens = writer.statement().split(" ")
        tokens[writer.random.randrange(len(tokens))] = writer.pick("", "NOT", "Then", "(", "=", "x")
        reading = read(f"{DOMAIN}{' '.join(tokens)}\nlast.{QUERY}", ASP)
        if reading.program and not tokens[0].startswith(("#show", "#defined")):
            assert len(reading.program.premises) == len(statements(DOMAIN)) + 2, tokens


def test_grid_puzzles_come_out_as_in_stock_clingo():
    path = Path(__file__).parents[2] / "benchmarks" / "grid_puzzles.py"
    spec = importlib.util.spec_from_file_location("grid_puzzles", path)
    benchmark = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(benchmark)
    if not benchmark.PROGRAMS.exists():
        pytest.skip("the recorded grid puzzles are not in ../shared/data")
    solved = list(benchmark.solved_uniquely(benchmark.programs()[::50]))
    assert solved and all(benchmark.agrees(*puzzle) for puzzle in solved)
