"""Terms and atoms, and walking over any tree of frozen nodes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeAlias, TypeVar

N = TypeVar("N")


@dataclass(frozen=True)
class Node:
    """A part of a program."""

    @property
    def negates(self) -> bool:
        """Whether it is, or bears, a negation sign."""
        return False

    @property
    def proposition(self) -> str | None:
        """Its name, if it is a named thing that is true or false."""
        return None

    def directed_parts(self) -> Iterator[tuple[object, bool | None]]:
        """Each part, and whether it is a condition; `None` if it counts both ways."""
        is_rule = "head" in vars(self)
        return ((part, is_rule and name != "head") for name, part in vars(self).items())


@dataclass(frozen=True)
class Var(Node):
    name: str


@dataclass(frozen=True)
class Apply(Node):
    """A function or an operator, applied."""

    name: str
    args: tuple["Term", ...] = ()


Term: TypeAlias = str | int | Node
"""A `str` is a constant."""


@dataclass(frozen=True)
class Atom(Node):
    predicate: str
    args: tuple[Term, ...] = ()
    positive: bool = True

    @property
    def negates(self) -> bool:
        return not self.positive

    @property
    def proposition(self) -> str | None:
        return self.predicate if any(map(str.isalnum, self.predicate)) else None

    @property
    def opposite(self) -> "Atom":
        return Atom(self.predicate, self.args, not self.positive)

    @property
    def signature(self) -> tuple[str, int, bool]:
        return self.predicate, len(self.args), self.positive

    def bound(self, values: dict[Var, Term]) -> "Atom":
        args = tuple(values.get(arg, arg) if isinstance(arg, Var) else arg for arg in self.args)
        return Atom(self.predicate, args, self.positive)


def _children(node: object) -> list[object]:
    parts = vars(node).values() if isinstance(node, Node) else node
    return [part for part in parts if isinstance(part, Node | tuple)]  # type: ignore[attr-defined]


def find(tree: object, kind: type[N]) -> Iterator[N]:
    """Every node of that type, from left to right."""
    stack = [tree]  # not through `_children`: a list for each node slows the checks
    while stack:
        part = stack.pop()
        if isinstance(part, tuple):
            stack += part[::-1]
        elif isinstance(part, Node):
            if isinstance(part, kind):
                yield part
            stack += reversed(vars(part).values())


def variables(tree: object) -> list[Var]:
    return list(dict.fromkeys(find(tree, Var)))


def constants(tree: object) -> list[str | int]:
    """The constants that stand as arguments."""
    holders = (node for node in find(tree, Node) if isinstance(node, Atom | Apply))
    return [arg for node in holders for arg in node.args if isinstance(arg, str | int)]


def depth(tree: object) -> int:
    levels = 0
    layer: list[object] = [tree] if isinstance(tree, Node | tuple) else []
    while layer:
        levels += any(isinstance(node, Node) for node in layer)
        layer = [child for node in layer for child in _children(node)]
    return levels


def rewrite(tree: N, change: Callable[[Node], Any]) -> N:
    """Apply `change` to every node, leaves first."""
    rebuilt: Any = tree
    if isinstance(tree, tuple):
        rebuilt = tuple(rewrite(part, change) for part in tree)
    elif isinstance(tree, Node):
        rebuilt = change(replace(tree, **{k: rewrite(v, change) for k, v in vars(tree).items()}))
    return rebuilt  # type: ignore[no-any-return]


def rename(
    tree: N,
    predicate: Callable[[Atom], str] = lambda atom: atom.predicate,
    constant: Callable[[str], str] = str,
    variable: Callable[[str], str] = str,
) -> N:
    def change(node: Node) -> Node:
        if isinstance(node, Var):
            return Var(variable(node.name))
        if isinstance(node, Atom | Apply):
            node = replace(
                node, args=tuple(constant(a) if isinstance(a, str) else a for a in node.args)
            )
        return replace(node, predicate=predicate(node)) if isinstance(node, Atom) else node

    return rewrite(tree, change)


def renaming(old: str, new: str, predicate: bool) -> Callable[[Any], Any]:
    if predicate:
        return lambda form: rename(
            form, lambda atom: new if atom.predicate == old else atom.predicate
        )
    return lambda form: rename(form, constant=lambda name: new if name == old else name)
