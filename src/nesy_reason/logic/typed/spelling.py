"""Forms as text that parses back to them."""

import re
from collections.abc import Iterable

from nesy_reason.logic.terms import Node
from nesy_reason.logic.typed import nodes as n

_CONDITIONAL, _OR, _AND, _NOT, _COMPARISON, _SUM, _PRODUCT, _MINUS, _ATOM = range(9)
_WORD = re.compile(r"[^\W\d]\w*")
_KEYWORDS = frozenset("and or not in if else for when none True False".split())


def member(name: str) -> n.Name | n.Text:
    """A member by any name, in quotes unless it can be taken for nothing else."""
    is_plain = _WORD.fullmatch(name) and name not in _KEYWORDS and not n.VARIABLE.fullmatch(name)
    return n.Name(name) if is_plain else n.Text(name)


def spell(form: Node) -> str:
    match form:
        case n.Name(text) | n.Number(text):
            return text
        case n.Fact(condition):
            return spell(condition)
        case n.Call() | n.Comparison():
            return _expression(form)
        case n.TypeDeclaration(name, None):
            return f"{name} = ..."
        case n.TypeDeclaration(name, members) | n.Listing(name, members):
            listed = spell(members) if isinstance(members, Node) else _joined(members or (), " | ")
            return f"{name} = {listed or 'none'}"
        case n.SymbolDeclaration(name, parameters, result):
            return (
                f"{name}({', '.join(parameters)}): {result}" if parameters else f"{name}: {result}"
            )
        case n.Rule():
            return _rule(form)
        case n.Head(value=value):
            subject = "not " * form.is_negated + spell(form.subject)
            return subject if value is None else f"{subject} = {spell(value)}"
        case n.Requirement(condition):
            return f"require {spell(condition)}"
        case n.Query(verb, items, letter):
            return " ".join(filter(None, (letter and f"{letter})", verb, _joined(items))))
    return _expression(form)


def quoted(form: Node) -> str:
    """For a message."""
    code = spell(form)
    return f"`{code if len(code) <= 80 else code[:77] + '...'}`"


def _rule(rule: n.Rule) -> str:
    overrides = rule.overrides and f"overrides {', '.join(rule.overrides)}"
    lead = " ".join(part for part in (rule.label, overrides) if part)
    lead = "default " if rule.is_default else lead and f"{lead}: "
    when = "" if rule.condition is None else f" when {spell(rule.condition)}"
    return lead + spell(rule.head) + when


def _expression(form: Node) -> str:
    match form:
        case n.Text(text):
            return f"'{text}'" if '"' in text else f'"{text}"'
        case n.Call(name, (n.Comprehension() as only,)):
            return f"{name}({_comprehension(only)})"
        case n.Call(name, args):
            return f"{name}({_joined(args)})"
        case n.Not(operand):
            return f"not {_operand(operand, _NOT)}"
        case n.Minus(operand):
            return f"-{_operand(operand, _ATOM)}"
        case n.Logic(operator, operands):
            return f" {operator} ".join(_operand(each, _tightness(form) + 1) for each in operands)
        case n.Comparison(operands, operators) | n.Arithmetic(operands, operators):
            level = _tightness(form)
            first, *rest = (_operand(operand, level + 1) for operand in operands)
            return first + "".join(f" {op} {x}" for op, x in zip(operators, rest, strict=True))
        case n.Among(item, items, is_negated):
            return f"{_operand(item, _SUM)} {'not ' * is_negated}in {_operand(items, _SUM)}"
        case n.Conditional(then, condition, otherwise):
            return f"{_operand(then, _OR)} if {_operand(condition, _OR)} else {spell(otherwise)}"
        case n.Items(items, is_tuple):
            return f"({_joined(items)})" if is_tuple else f"[{_joined(items)}]"
        case n.Range(first, last):
            return f"{first.text}..{last.text}"
        case n.Comprehension():
            return f"[{_comprehension(form)}]"
        case n.For(variable, source, conditions):
            filters = "".join(f" if {_operand(condition, _OR)}" for condition in conditions)
            return f"for {variable} in {spell(source)}{filters}"
    raise TypeError(f"{form!r} is no part of a typed program.")


def _comprehension(form: n.Comprehension) -> str:
    return _joined((form.item, *form.loops), " ")


def _joined(forms: Iterable[Node], joint: str = ", ") -> str:
    return joint.join(map(spell, forms))


def _operand(form: Node, least: int) -> str:
    return spell(form) if _tightness(form) >= least else f"({spell(form)})"


def _tightness(form: Node) -> int:
    match form:
        case n.Name() | n.Number() | n.Call():
            return _ATOM
        case n.Conditional():
            return _CONDITIONAL
        case n.Logic(operator):
            return _OR if operator == "or" else _AND
        case n.Not():
            return _NOT
        case n.Comparison() | n.Among():
            return _COMPARISON
        case n.Arithmetic(_, operators):
            return _SUM if operators[0] in "+-" else _PRODUCT
        case n.Minus():
            return _MINUS
    return _ATOM
