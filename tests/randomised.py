"""Seeded random programs, each with the answer that brute force gives."""

import itertools


def random_rules(rng):
    """Facts, rules and a query, as (predicate, arguments, sign) atoms."""

    def atom(terms):
        name = rng.choice("pqrs")
        return name, tuple(rng.choice(terms) for _ in range(1 + (name == "s"))), rng.random() < 0.85

    rules = []
    for _ in range(rng.randint(0, 7)):
        body = [atom(["X", "X", "Y", "al"]) for _ in range(rng.randint(1, 2))]
        rules.append((atom([*(t for part in body for t in part[1]), "bo"]), body))
    return [atom(["al", "bo"]) for _ in range(rng.randint(0, 5))], rules, atom(["al", "bo"])


def as_asp(facts, rules, query):
    def show(atom):
        return f"{'' if atom[2] else '-'}{atom[0]}({', '.join(atom[1])})"

    lines = [f"{show(fact)}." for fact in facts]
    lines += [f"{show(head)} :- {', '.join(map(show, body))}." for head, body in rules]
    return "\n".join([*lines, "Query:", show(query)])


def chain_forward(facts, rules, query):
    known = set(facts)
    for _, x, y in itertools.product(range(20), ["al", "bo"], ["al", "bo"]):
        for head, body in rules:
            ground = [
                (n, tuple({"X": x, "Y": y}.get(t, t) for t in args), s)
                for n, args, s in (head, *body)
            ]
            if known.issuperset(ground[1:]):
                known.add(ground[0])
    if any((name, args, not sign) in known for name, args, sign in known):
        return "inconsistent"
    return (
        "True" if query in known else "False" if (*query[:2], not query[2]) in known else "Unknown"
    )


def random_formula(rng, terms, depth):
    """A formula's text, and a function of (world, variable values) for its truth."""
    kind = rng.choice(["atom", "¬", "∧", "∨", "⊕", "→", "↔", "∀", "∃"]) if depth else "atom"
    if kind == "atom":
        name, term = rng.choice("PQ"), rng.choice(terms)
        return f"{name}({term})", lambda world, values: (name, values[term]) in world
    if kind in "∀∃":
        variable = "xyz"[depth - 1]
        text, holds = random_formula(rng, [*terms, variable], depth - 1)
        over = all if kind == "∀" else any
        return f"{kind}{variable} ({text})", lambda w, v: over(
            holds(w, {**v, variable: e}) for e in v["all"]
        )
    (left, a), (right, b) = (random_formula(rng, terms, depth - 1) for _ in range(2))
    if kind == "¬":
        return f"¬({left})", lambda w, v: not a(w, v)
    table = {"∧": "0001", "∨": "0111", "⊕": "0110", "→": "1101", "↔": "1001"}[kind]
    return f"({left} {kind} {right})", lambda w, v: table[2 * a(w, v) + b(w, v)] == "1"


def monadic_models():
    """With two one-place predicates and no equality, only which of four types exist matters."""
    world = {("P", 1), ("P", 3), ("Q", 2), ("Q", 3)}
    for size in range(1, 5):
        for types in itertools.combinations(range(4), size):
            for a, b in itertools.product(types, repeat=2):
                yield world, {"all": types, "a": a, "b": b}


def random_entailment(rng):
    *premises, conclusion = (random_formula(rng, ["a", "b"], 3) for _ in range(rng.randint(2, 4)))
    truths = {
        conclusion[1](*m) for m in monadic_models() if all(holds(*m) for _, holds in premises)
    }
    expected = ["inconsistent", str(True in truths), "Unknown"][len(truths)]
    return "\n".join(
        ["Premises:", *(text for text, _ in premises), "Conclusion:", conclusion[0]]
    ), expected


def random_condition(rng, names):
    a, b, n = rng.randrange(3), rng.randrange(3), rng.randint(1, 3)
    x, y = names[a], names[b]
    return rng.choice(
        [
            (f"{x} < {y} + 1", lambda v: v[a] < v[b] + 1),
            (f"{x} == {n}", lambda v: v[a] == n),
            (f"{x} != {y} or {y} > {n}", lambda v: v[a] != v[b] or v[b] > n),
            (f"abs({x} - {y}) == 1", lambda v: abs(v[a] - v[b]) == 1),
            (f"({x} - 3) % -2 == -1", lambda v: (v[a] - 3) % -2 == -1),
            (f"not 1 < {x} * {y} <= 4", lambda v: not 1 < v[a] * v[b] <= 4),
        ]
    )


def random_puzzle(rng, language):
    names = ["a", "b", "c"] if language == "csp" else ["f(A)", "f(B)", "f(C)"]
    constraints = [random_condition(rng, names) for _ in range(rng.randint(1, 3))]
    options = [
        (
            rng.choice(["is_valid", "is_sat", "is_unsat"]) if language == "sat" else "is_valid",
            *random_condition(rng, names),
        )
        for _ in range(3)
    ]
    if language == "sat":
        constraints.append(
            rng.choice(
                [
                    ("Count([p:s], f(p) == 2) == 1", lambda v: v.count(2) == 1),
                    ("Distinct([p:s], f(p))", lambda v: len(set(v)) == 3),
                    (
                        "ForAll([p:s], Exists([q:s], And(p != q, f(q) >= f(p))))",
                        lambda v: v.count(max(v)) > 1,
                    ),
                ]
            )
        )
        head = [
            "# Declarations",
            "s = EnumSort([A, B, C])",
            "n = EnumSort([1, 2, 3])",
            "f = Function([s] -> [n])",
            "# Constraints",
        ]
        tail = ["# Options", *(f"{test}({text})" for test, text, _ in options)]
    else:
        head = ["Variables:", *(f"{name} [IN] [1, 2, 3]" for name in names), "Constraints:"]
        tail = [
            "Query:",
            *(f"{letter}) {text}" for letter, (_, text, _) in zip("ABC", options, strict=True)),
        ]
    solutions = [
        v
        for v in itertools.product([1, 2, 3], repeat=3)
        if all(holds(v) for _, holds in constraints)
    ]
    judge = {"is_valid": all, "is_sat": any, "is_unsat": lambda truths: not any(truths)}
    passes = [judge[test](map(holds, solutions)) for test, _, holds in options] if solutions else []
    return "\n".join([*head, *(text for text, _ in constraints), *tail]), passes


def mutated(rng, text):
    noise = [
        *"()[]{}$*`#%:.,-\n\\\"'\0é¬∀→ \r\ud800\u2028",
        ":::",
        ">>>",
        "not ",
        "```",
        "<think>",
        "Query:",
        "9" * 30,
        "**",
    ]
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice([0, 0, 1, 3, 20])
        text = (
            text[:start]
            + rng.choice(
                [*noise, "", text[start:end] * 2, text[rng.randrange(len(text) + 1) :][:25]]
            )
            + text[end:]
        )
    return text
