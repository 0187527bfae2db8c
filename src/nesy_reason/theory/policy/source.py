"""The document that a policy was built from, and what became of each passage.

The rules here are the model's, as it wrote them. Where the policy's program differs, a person has
edited it, and a rebuild keeps that.
"""

from pydantic import ConfigDict

from nesy_reason.core.diagnostics import Value


class _Strict(Value):
    model_config = ConfigDict(extra="forbid")


class Passage(_Strict):
    """A sentence, a list's item with its lead-in, or a table's row with its columns' names."""

    text: str
    rules: tuple[str, ...] = ()
    left_out: str | None = None
    """Why it has no rule."""
    failed: bool = False
    """Whether it should have had a rule, so that a rebuild tries again."""


class Section(_Strict):
    title: str
    """Its heading, after those that it stands under."""
    passages: tuple[Passage, ...]
    assumed: tuple[str, ...] = ()
    """Rules that the section needs and no passage states."""

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(passage.text for passage in self.passages)

    @property
    def rules(self) -> tuple[str, ...]:
        cited = (rule for passage in self.passages for rule in passage.rules)
        return tuple(dict.fromkeys((*cited, *self.assumed)))


class Source(_Strict):
    plan: str = ""
    """The model's notes on which section concludes what, and under which labels."""
    sections: tuple[Section, ...]

    @property
    def passages(self) -> list[Passage]:
        return [passage for section in self.sections for passage in section.passages]

    @property
    def rules(self) -> set[str]:
        return {rule for section in self.sections for rule in section.rules}

    @property
    def left_out(self) -> list[Passage]:
        return [passage for passage in self.passages if passage.left_out]
