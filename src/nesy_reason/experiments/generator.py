"""Seeded rule problems of known depth, which no model has seen.

A negation stands only at the end of a chain, so rule languages and classical logic agree.
"""

import random

from nesy_reason.errors import UsageError, require_choice, require_count
from nesy_reason.experiments.golds import THREE_WAY
from nesy_reason.experiments.items import Item
from nesy_reason.languages import LANGUAGES
from nesy_reason.logic.program import Statement
from nesy_reason.logic.rules import Rule
from nesy_reason.logic.terms import Atom, Term, Var

_NAMES = "Amara Boris Chen Dalia Emeka Freya Goran Hana Ivo Jamal Keiko Lars Mira Noor".split()
_TRADES = """baker banker barber brewer builder camper captain climber cook cyclist dancer diver
driver farmer golfer hiker jogger juggler lawyer lodger miner nurse painter pilot plumber poet
potter printer ranger reader rider rower runner sailor sculptor singer skater skier student
surfer swimmer tailor teacher tenant tourist trader typist voter waiter walker weaver welder
writer""".split()
_ONE = ("Every {a} is a {b}.", "{A}s are {b}s.", "If someone is a {a} then they are a {b}.")
_TWO = ("Anyone who is a {a} and a {c} is a {b}.", "Every {a} who is a {c} is a {b}.")
_DENIAL = ("No {a} is a {b}.", "{A}s are not {b}s.")
_X = Var("x")


def generate(n: int = 100, depth: int = 3, words: str = "real", seed: int = 0) -> list[Item]:
    """`n` problems whose proof takes `depth` rules; a third each are True, False and Unknown.

    `words` is "real" or "made-up". Each item's `reply` is its program in `logic-lm`.
    """
    for name, value, least in (("n", n, 1), ("depth", depth, 0), ("seed", seed, 0)):
        require_count(name, value, least)
    require_choice("kind of words", words, ("real", "made-up"))
    if depth > (deepest := (len(_TRADES) - 4) // 3 if words == "real" else 1000):
        raise UsageError(f"With {words} words, depth can be at most {deepest}.")
    return [_problem(f"{words}-d{depth}-s{seed}-{i}", i % 3, depth, words) for i in range(n)]


def _made_up(rng: random.Random, count: int) -> list[str]:
    found: dict[str, None] = {}
    while len(found) < count:
        sounds = ("bdfgklmnprtvz", "aiou", "lmnr", "bdgkptv", "aeiou", "bgklmnpt")
        found["".join(map(rng.choice, sounds))] = None
    return list(found)


def _atom(kind: str, who: Term, positive: bool = True) -> Atom:
    return Atom(kind.title(), (who,), positive)


def _fact(who: str, kind: str, positive: bool = True) -> Statement[Rule]:
    said = f"{who} is {'' if positive else 'not '}a {kind}."
    return Statement(Rule((_atom(kind, who, positive),)), comment=said)


def _rule(rng: random.Random, given: list[str], kind: str, positive: bool) -> Statement[Rule]:
    form = rng.choice(_TWO if given[1:] else _ONE if positive else _DENIAL)
    said = form.format(a=given[0], A=given[0].title(), b=kind, c=given[-1])
    rule = Rule((_atom(kind, _X, positive),), tuple(_atom(name, _X) for name in given))
    return Statement(rule, comment=said)


def _problem(name: str, label: int, depth: int, words: str) -> Item:
    rng, count = random.Random(name), 3 * depth + 4
    kinds = rng.sample(_TRADES, count) if words == "real" else _made_up(rng, count)
    asked, other = rng.sample(_NAMES, 2)
    chain, holds = [kinds.pop() for _ in range(depth + 1)], rng.random() < 0.5
    # For Unknown, the chain starts from somebody else.
    starter, bystander = (other, asked) if label == 2 else (asked, other)
    aside = kinds.pop()
    lines = [_fact(starter, chain[0], holds or depth > 0), _fact(bystander, aside)]
    for step in range(depth):
        positive, given = holds or step < depth - 1, [chain[step]]
        if positive and rng.random() < 0.25:
            given.append(kinds.pop())
            lines.append(_fact(asked, given[1]))
        lines.append(_rule(rng, given, chain[step + 1], positive))
        lines.append(_rule(rng, [rng.choice([aside, chain[step]])], kinds.pop(), step % 2 == 1))
    rng.shuffle(lines)
    claim = _fact(asked, chain[-1], rng.random() < 0.5 if label == 2 else holds == (label == 0))
    language = LANGUAGES.get("logic-lm")
    program = language.assemble(list(lines), [Statement(claim.form.head[0], comment=claim.comment)])
    context = " ".join(line.comment or "" for line in lines)
    return Item(
        name, context, claim.comment, THREE_WAY, "ABC"[label], str(depth), language.render(program)
    )
