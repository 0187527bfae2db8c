"""What a call gives back."""

from typing import NoReturn

from nesy_reason.core import display
from nesy_reason.core.evidence import ResultFields


class Result(ResultFields):
    """An answer with its proof, or the reason that there is none."""

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "A Result is not a boolean: that would hide Unknown and failures. "
            "Compare result.answer == 'True', or look at result.status."
        )

    def explain(self, *, verbose: bool = False) -> str:
        """The answer and its proof in plain language, or why there is none.

        `verbose` lists every diagnostic, with those that changed nothing.
        """
        return display.explain(self, verbose)

    def to_dot(self) -> str:
        """The proof as a Graphviz graph."""
        return display.to_dot(self)

    def __repr__(self) -> str:
        shown = {name: getattr(self, name) for name in ("status", "answer", "choice", "language")}
        fields = ", ".join(f"{k}={str(v)!r}" for k, v in shown.items() if v is not None)
        if self.values:
            fields += f", values={self.values!r}"
        return f"Result({fields}, proof=<{len(self.proof)} steps>)"

    __str__ = explain

    def _repr_html_(self) -> str:
        return display.to_html(self)
