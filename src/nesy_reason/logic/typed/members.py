"""What a theory needs to know of members: who could be meant, and when a list has grown."""

from collections.abc import Iterator

from nesy_reason.logic.terms import Node, find, rewrite
from nesy_reason.logic.typed import nodes as n
from nesy_reason.logic.typed.signature import whole_range
from nesy_reason.logic.typed.spelling import spell

_Listed = n.TypeDeclaration | n.Listing


def lists_more(new: Node, old: Node) -> bool:
    """Whether `new` lists the same type as `old`, with all of its members."""
    if not (isinstance(new, _Listed) and isinstance(old, _Listed)):
        return False
    if isinstance(new, n.Listing) and isinstance(old, n.TypeDeclaration):
        return False  # nothing would be left to declare the type
    if new.name != old.name or new.members is None or old.members is None:
        return False
    are_named = isinstance(new.members, tuple) and isinstance(old.members, tuple)
    return are_named and set(_each(old.members)) < set(_each(new.members))


def claims_by_member(query: n.Query, forms: tuple[Node, ...]) -> dict[str, n.Query] | None:
    """What a query says of each member that it ranges over; `None` if it has no one range.

    It is `find [x for x in T if c]`, or a claim with one free variable.
    """
    match query:
        case n.Query("find", (n.Comprehension(n.Name(item), (n.For() as loop,)),)):
            loops = [loop] if item == loop.variable and loop.conditions else []
        case n.Query("", (claim,)):
            loops = list(dict.fromkeys(_implied_loops(claim, forms)))
        case _:
            loops = []
    if len(loops) != 1 or (members := _members(loops[0], forms)) is None:
        return None
    variable, conditions = n.Name(loops[0].variable), loops[0].conditions
    claim = n.Logic("and", conditions) if conditions[1:] else conditions[0]

    def about(member: Node) -> n.Query:
        return n.Query("", (rewrite(claim, lambda node: member if node == variable else node),))

    return {spell(member): about(member) for member in members}


def _implied_loops(claim: Node, forms: tuple[Node, ...]) -> Iterator[n.For]:
    """A free variable ranges over the type that its place implies."""
    parameters = {each.name: each.parameters for each in find(forms, n.SymbolDeclaration)}
    taken = {*parameters, *(loop.variable for loop in find(claim, n.For))}
    for call in find(claim, n.Call):
        for argument, kind in zip(call.args, parameters.get(call.name, ()), strict=False):
            name = argument.name if isinstance(argument, n.Name) else ""
            if n.VARIABLE.fullmatch(name) and name not in taken:
                yield n.For(name, n.Name(kind), (claim,))


def _members(loop: n.For, forms: tuple[Node, ...]) -> tuple[Node, ...] | None:
    if isinstance(loop.source, n.Items):
        return loop.source.items
    if isinstance(loop.source, n.Range):
        return _each(loop.source)
    lists = (f.members for f in forms if isinstance(f, _Listed) and f.name == loop.source.name)
    return next((_each(members) for members in lists if members is not None), None)


def _each(members: n.Members) -> tuple[Node, ...]:
    if isinstance(members, n.Range):
        return tuple(n.Number(str(number)) for number in whole_range(members))
    return members
