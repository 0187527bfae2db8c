"""The nodes of a decoding grammar."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

ROOT = "root"


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class Characters:
    """One character of a class, whose members are written as between brackets: `a-z_`."""

    members: str


@dataclass(frozen=True)
class Ref:
    """What the rule of this name matches."""

    name: str


@dataclass(frozen=True)
class Series:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Choice:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Repeat:
    part: "Node"
    least: int = 0
    most: int | None = None


Leaf: TypeAlias = Text | Characters | Ref
Node: TypeAlias = Leaf | Series | Choice | Repeat
Grammar: TypeAlias = dict[str, Node]
"""Rules by name. Decoding starts at `ROOT`."""

EMPTY = Text("")


def series(*parts: Node | str) -> Node:
    """One part after another. A string stands for itself."""
    nodes = tuple(node for node in map(_as_node, parts) if node != EMPTY)
    if not nodes:
        return EMPTY
    return Series(nodes) if len(nodes) > 1 else nodes[0]


def choice(parts: Iterable[Node | str]) -> Node:
    """Any one of the parts, of which there must be some."""
    nodes = tuple(dict.fromkeys(map(_as_node, parts)))
    return Choice(nodes) if len(nodes) > 1 else nodes[0]


def optional(*parts: Node | str) -> Node:
    return Repeat(series(*parts), most=1)


def separated(part: Node, separator: str, most: int) -> Node:
    """From one to `most` of the part."""
    return series(part, Repeat(series(separator, part), most=most - 1))


def _as_node(part: Node | str) -> Node:
    return Text(part) if isinstance(part, str) else part


def leaves(node: Node) -> Iterator[Leaf]:
    match node:
        case Series(parts) | Choice(parts):
            for part in parts:
                yield from leaves(part)
        case Repeat(part):
            yield from leaves(part)
        case _:
            yield node


def with_leaves(node: Node, change: Callable[[Leaf], Node]) -> Node:
    """The node with `change` applied to each leaf."""
    match node:
        case Series(parts) | Choice(parts):
            return replace(node, parts=tuple(with_leaves(part, change) for part in parts))
        case Repeat(part):
            return replace(node, part=with_leaves(part, change))
        case _:
            return change(node)


def prefixed(grammar: Grammar, prefix: str) -> Grammar:
    """With `prefix` before every rule's name, so that it can be a part of another grammar."""

    def rename(leaf: Leaf) -> Node:
        return Ref(prefix + leaf.name) if isinstance(leaf, Ref) else leaf

    return {prefix + name: with_leaves(body, rename) for name, body in grammar.items()}
