"""Read files of training stories, and vary a story's names and numbers."""

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

DATA = Path(__file__).parent / "data"
ASSUMED = "assumed"

_ARROW = " ==> "
_ANSWER = "answer: "
_NAMES = {
    "she": "Ada Alice Amara Anna Beth Carla Chloe Dana Elena Emma Fatima Fiona Grace Hana Iris "
    "Julia Keiko Laura Leila Maya Mei Nadia Nina Olga Priya Rosa Sara Tess Vera Yara Zoe".split(),
    "he": "Adam Ahmed Ben Bob Carlos Dev Diego Eli Felix George Hassan Ivan Jack Jonas Kofi Leo "
    "Luis Marco Max Nils Omar Paul Raj Sam Tom Umar Victor Wei Yusuf Zach".split(),
}
_PRONOUNS = {"she": r"\b(?:she|her|hers)\b", "he": r"\b(?:he|him|his)\b"}
_WHOLE_NUMBER = re.compile(r"(?<![\d.,:])\d{2,3}(?![\d:]|[.,]\d|st|nd|rd|th)")


@dataclass(frozen=True)
class Pair:
    sentence: str
    formula: str


@dataclass(frozen=True)
class Story:
    """Premises, then a question. `answer` is what the solver must give, where it is known."""

    place: str
    pairs: tuple[Pair, ...]
    answer: str | None

    @property
    def premises(self) -> list[Pair]:
        return [pair for pair in self.pairs[:-1] if pair.sentence != ASSUMED]

    @property
    def assumptions(self) -> list[str]:
        return [pair.formula for pair in self.pairs if pair.sentence == ASSUMED]

    @property
    def question(self) -> Pair:
        return self.pairs[-1]


def read_stories(paths: Iterable[Path]) -> Iterator[Story]:
    for path in paths:
        text = path.read_text(encoding="utf-8-sig")
        for block in re.finditer(r"(?m)(?:^.*\S.*\n?)+", text):
            line_number = text.count("\n", 0, block.start()) + 1
            yield _story(f"{path.name}:{line_number}", block[0].splitlines())


def _story(place: str, lines: list[str]) -> Story:
    answer = lines.pop().removeprefix(_ANSWER).strip() if lines[-1].startswith(_ANSWER) else None
    if not lines or any(line.count(_ARROW) != 1 for line in lines):
        raise ValueError(f"{place}: each line of a story must be 'sentence{_ARROW}formula'.")
    return Story(place, tuple(Pair(*line.strip().split(_ARROW)) for line in lines), answer)


def vary(story: Story, chance: random.Random) -> Story:
    """The story with another person and another number. Its answer may then differ."""
    return replace(_renumber(_rename(story, chance), chance), answer=None)


def _rename(story: Story, chance: random.Random) -> Story:
    prose = " ".join(pair.sentence for pair in story.pairs)
    code = " ".join(pair.formula for pair in story.pairs)
    genders = [gender for gender, words in _PRONOUNS.items() if re.search(words, prose, re.I)]
    people = [
        word
        for word in re.findall(r"(?<![Tt]he )\b[A-Z][a-z]{2,}\b", prose)
        if re.search(rf"\({word.lower()}[,)]", code) and word.lower() not in prose
    ]
    if len(genders) != 1 or len(set(people)) != 1:  # else a pronoun may not be this person's
        return story
    new = chance.choice(_NAMES[genders[0]])
    renamed = _swap(story, rf"\b{people[0]}\b", new)
    return _swap(renamed, rf"(?<![a-z]){people[0].lower()}(?![a-z])", new.lower())


def _renumber(story: Story, chance: random.Random) -> Story:
    """Change a number that every formula copies from its own sentence."""
    code = " ".join(pair.formula for pair in story.pairs)
    copied = [
        number
        for number in _WHOLE_NUMBER.findall(code)
        if all(_count(number, p.sentence) == _count(number, p.formula) for p in story.pairs)
    ]
    if not copied or "date(" in code:
        return story
    old = chance.choice(copied)
    new = str(chance.randint(int(old) // 2 + 2, int(old) * 3 // 2 + 2))
    pairs = (
        Pair(*(_WHOLE_NUMBER.sub(lambda n: new if n[0] == old else n[0], text) for text in texts))
        for texts in ((pair.sentence, pair.formula) for pair in story.pairs)
    )
    return replace(story, pairs=tuple(pairs))


def _count(number: str, text: str) -> int:
    return _WHOLE_NUMBER.findall(text).count(number)


def _swap(story: Story, old: str, new: str) -> Story:
    pairs = (Pair(re.sub(old, new, p.sentence), re.sub(old, new, p.formula)) for p in story.pairs)
    return replace(story, pairs=tuple(pairs))
