"""Random families, and paths through them, to make kinship examples with no download."""

import itertools
import random
from dataclasses import dataclass

_NAMES = {
    True: "Ada Bea Cora Dina Elsa Fay Gita Hana Ines Jade Kira Lena Mina Nora Opal Pia Rosa Sara "
    "Tess Uma Vera Wren Yara Zoe",
    False: "Abe Bram Cal Dev Eli Finn Gus Hugo Ivan Joel Kofi Leo Milo Ned Omar Pavel Raj Sven "
    "Theo Umar Vik Walt Yuri Zane",
}
_LONGEST = 10


@dataclass(frozen=True, eq=False)
class Person:
    name: str
    is_female: bool
    parents: tuple["Person", ...] = ()


class Family:
    """A couple, their four married children, and the grandchildren."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.names = {sex: rng.sample(names.split(), 24) for sex, names in _NAMES.items()}
        self.people: list[Person] = []
        self.spouses: dict[Person, Person] = {}
        founders = self._marry(self._add(True))
        for _ in range(4):
            couple = self._marry(self._add(rng.random() < 0.5, founders))
            for _ in range(rng.randint(2, 4)):
                self._add(rng.random() < 0.5, couple)

    def _add(self, is_female: bool, parents: tuple[Person, ...] = ()) -> Person:
        self.people.append(Person(self.names[is_female].pop(), is_female, parents))
        return self.people[-1]

    def _marry(self, person: Person) -> tuple[Person, Person]:
        spouse = self._add(not person.is_female)
        self.spouses |= {person: spouse, spouse: person}
        return person, spouse

    def relation(self, of: Person, who: Person) -> str | None:
        """What `who` is to `of`, if one word says it."""

        def siblings(a: Person, b: Person) -> bool:
            return a is not b and bool(a.parents) and a.parents == b.parents

        ways = {
            ("father", "mother"): who in of.parents,
            ("son", "daughter"): of in who.parents,
            ("brother", "sister"): siblings(of, who),
            ("husband", "wife"): self.spouses.get(of) is who,
            ("grandfather", "grandmother"): any(who in p.parents for p in of.parents),
            ("grandson", "granddaughter"): any(of in p.parents for p in who.parents),
            ("uncle", "aunt"): any(siblings(p, who) for p in of.parents),
            ("nephew", "niece"): any(siblings(p, of) for p in who.parents),
            ("son-in-law", "daughter-in-law"): of in self.spouses.get(who, who).parents,
        }
        return next((words[who.is_female] for words, holds in ways.items() if holds), None)

    def walk(self, hops: int) -> list[Person] | None:
        """A path on which everyone is a relative of the first, and nobody comes twice."""
        path = [self.rng.choice([p for p in self.people if p.parents or p in self.people[:2]])]
        for _ in range(hops):
            onward = [
                person
                for person in self.people
                if person not in path
                and self.relation(path[-1], person)
                and self.relation(path[0], person)
            ]
            if not onward:
                return None
            path.append(self.rng.choice(onward))
        return path


@dataclass(frozen=True)
class Path:
    names: list[str]
    relations: list[str]
    answer: str


def paths(n: int, split: str, seed: str) -> list[Path]:
    """Two or three hops to train on; two to ten to test on."""
    rng, found = random.Random(seed), []
    for hops in itertools.islice(
        itertools.cycle(range(2, 4 if split == "train" else _LONGEST + 1)), n
    ):
        while (people := (family := Family(rng)).walk(hops)) is None:
            continue
        relations = [str(family.relation(*pair)) for pair in itertools.pairwise(people)]
        answer = str(family.relation(people[0], people[-1]))
        found.append(Path([person.name for person in people], relations, answer))
    return found
