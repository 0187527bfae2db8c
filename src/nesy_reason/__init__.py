"""A language model translates; a solver decides.

Every answer is proved, or refused with the cause.
"""

import importlib
from typing import TYPE_CHECKING, Any

from nesy_reason.runtime.version import __version__ as __version__

if TYPE_CHECKING:
    from nesy_reason.api import (
        asolve,
        convert,
        export,
        run_program,
        solve,
        solve_many,
        translate,
        validate,
    )
    from nesy_reason.core.diagnostics import Answer, Diagnostic, Status
    from nesy_reason.core.evidence import Step, Translation, Usage
    from nesy_reason.core.result import Result
    from nesy_reason.errors import (
        ConversionError,
        DataError,
        ModelError,
        ModelSetupError,
        NesyError,
        UsageError,
    )
    from nesy_reason.languages import Language
    from nesy_reason.models import Model, Reply, Request
    from nesy_reason.pipeline.translator import Translator
    from nesy_reason.solvers import Solver
    from nesy_reason.theory import Matches, Policy, Theory
    from nesy_reason.translation.exemplars import Exemplar

__all__ = [
    "Answer",
    "ConversionError",
    "DataError",
    "Diagnostic",
    "Exemplar",
    "Language",
    "Matches",
    "Model",
    "ModelError",
    "ModelSetupError",
    "NesyError",
    "Policy",
    "Reply",
    "Request",
    "Result",
    "Solver",
    "Status",
    "Step",
    "Theory",
    "Translation",
    "Translator",
    "Usage",
    "UsageError",
    "asolve",
    "convert",
    "export",
    "run_program",
    "solve",
    "solve_many",
    "translate",
    "validate",
]

# Names load on first use, so that a solver process and `nesy --help` import only what they need.
_HOMES = (
    "errors",
    "core.diagnostics",
    "core.evidence",
    "core.result",
    "models",
    "api",
    "theory",
)


def __getattr__(name: str) -> Any:
    for home in _HOMES if name in __all__ else ():
        module = importlib.import_module(f"{__name__}.{home}")
        if hasattr(module, name):
            return globals().setdefault(name, getattr(module, name))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
