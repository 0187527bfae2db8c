"""The functions that users call."""

import functools
from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, ParamSpec

from nesy_reason.checks import Check
from nesy_reason.checks.mends import Mend
from nesy_reason.core.diagnostics import Diagnostic
from nesy_reason.core.evidence import Translation
from nesy_reason.core.result import Result
from nesy_reason.errors import ConversionError, UsageError, require_choice, require_count
from nesy_reason.languages import LANGUAGES, Language
from nesy_reason.languages.base import Reading, read
from nesy_reason.languages.conversion import as_kind, convert_program
from nesy_reason.logic.program import AnyProgram
from nesy_reason.models import ModelChoice
from nesy_reason.pipeline import path
from nesy_reason.pipeline.candidate import Candidate
from nesy_reason.pipeline.default_model import LeftOut, with_default_model
from nesy_reason.pipeline.results import result_of
from nesy_reason.pipeline.second_opinion import classical_note
from nesy_reason.pipeline.translator import Translator, settings_of
from nesy_reason.runtime import cancellation
from nesy_reason.runtime.progress import progress_bar
from nesy_reason.settings import SPECS, Settings, require_valid
from nesy_reason.solvers import SOLVERS, Solver
from nesy_reason.solvers import export as files
from nesy_reason.solvers.process import pool
from nesy_reason.translation.exemplars import Exemplar

P = ParamSpec("P")
EXPORT_FORMATS = ("lp", "krb", "smt2")


def solve(
    premises: str | Sequence[str],
    question: str | None = None,
    *,
    options: Sequence[str] | None = None,
    model: ModelChoice = Settings.model,
    model_options: Mapping[str, Any] | None = Settings.model_options,
    language: str | Language | Sequence[str | Language] = LeftOut(Settings.language),
    context_level: str = LeftOut(Settings.context_level),
    solver: str | Solver | None = Settings.solver,
    strategy: str | None = Settings.strategy,
    exemplars: Sequence[Exemplar] | int | None = Settings.exemplars,
    reading: str = Settings.reading,
    decoding: str = LeftOut(Settings.decoding),
    checks: bool | Sequence[Check | Mend] = Settings.checks,
    mend: bool = Settings.mend,
    assume: bool = Settings.assume,
    cross_check: bool = Settings.cross_check,
    max_repairs: int = Settings.max_repairs,
    samples: int = Settings.samples,
    agreement: str = Settings.agreement,
    fallback: str | None = Settings.fallback,
    solver_timeout: float = Settings.solver_timeout,
    cache: bool = Settings.cache,
    translator: Translator | None = None,
) -> Result:
    """Decide a statement, or choose an option, from premises in plain language.

    A bad translation is a `status` of the result. A mistake of the caller's raises `NesyError`.

    Args:
        premises: The text, or a list of sentences.
        question: The statement to decide. It may be left out if the text ends with it.
        options: For multiple choice: `["A) ...", "B) ..."]`, or plain strings.
        translator: A `Translator`, in place of the settings that it holds.
        model: A litellm name, `"local"`, `"local:<repo or .gguf>"`, a callable or a `Model`.
            With none, a statement or a question of value goes to `"local:small"`.
        checks: A bool, or a list of your own checks and mends to run beside the built-in ones.

    Every other keyword is described in `settings.py`, and by `nesy solve --help`.
    """
    keywords = {name: value for name, value in locals().items() if name in (*SPECS, "translator")}
    given = {name: value for name, value in keywords.items() if not isinstance(value, LeftOut)}
    settings = settings_of(**with_default_model(given, premises, question, options))
    return path.answer(premises, question, options, settings)


def _awaitable(function: Callable[P, Result]) -> Callable[P, Coroutine[Any, Any, Result]]:
    @functools.wraps(function, assigned=("__module__", "__annotations__"))
    async def asolve(*args: P.args, **kwargs: P.kwargs) -> Result:
        """`solve` that never blocks the event loop. Cancelling it stops the solver."""
        return await cancellation.in_thread(lambda: function(*args, **kwargs))

    return asolve


asolve = _awaitable(solve)


def solve_many(
    problems: Iterable[str | Sequence[Any] | Mapping[str, Any]],
    *,
    concurrency: int = 8,
    progress: bool | None = None,
    **settings: Any,
) -> list[Result]:
    """`solve` each problem, and give the results in the same order.

    A problem is a text, `(premises, question)`, `(premises, question, options)`, or a dict with
    those keys. `progress=None` draws a bar only on a terminal or in a notebook.
    """
    require_count("concurrency", concurrency, 1)
    settings_of(**settings)
    if isinstance(problems, str):
        raise UsageError("solve_many takes a list of problems. For one, use solve.")
    calls = [_arguments(problem) for problem in problems]
    executor = ThreadPoolExecutor(concurrency)
    try:
        with progress_bar("Solving", len(calls), show=progress) as bar:
            futures = [executor.submit(solve, **call, **settings) for call in calls]
            for future in futures:
                future.add_done_callback(lambda _: bar.update())
            return [future.result() for future in futures]
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


def _arguments(problem: Any) -> dict[str, Any]:
    names = ("premises", "question", "options")
    if isinstance(problem, Mapping) and "premises" in problem:
        return {name: problem.get(name) for name in names}
    parts = [problem] if isinstance(problem, str) else problem
    if not isinstance(parts, list | tuple) or not 1 <= len(parts) <= 3:
        raise UsageError(
            f"A problem is a text, or a tuple or dict of {', '.join(names)}; got {problem!r}."
        )
    return dict(zip(names, parts, strict=False))


def translate(
    premises: str | Sequence[str],
    question: str | None = None,
    *,
    options: Sequence[str] | None = None,
    **settings: Any,
) -> Translation:
    """The checked program for a problem, with no solver. `settings` are a `Translator`'s."""
    translator = Translator.of(**with_default_model(settings, premises, question, options))
    return translator.translate(premises, question, options=options)


def _read(text: str, language: str | Language, reading: str) -> Reading:
    if not isinstance(text, str):
        raise UsageError(f"The program must be text, not {type(text).__name__}.")
    require_valid(reading=reading)
    return read(
        text.encode(errors="replace").decode(), LANGUAGES.get(language), strict=reading == "strict"
    )


def validate(text: str, language: str | Language, *, reading: str = "tolerant") -> list[Diagnostic]:
    """What is wrong with a program, with no solver. It is valid if no diagnostic is an error."""
    return list(_read(text, language, reading).diagnostics)


def run_program(
    text: str,
    language: str | Language,
    solver: str | Solver | None = None,
    solver_timeout: float = 10.0,
    *,
    reading: str = "tolerant",
) -> Result:
    """Decide a program, with no model. A proof's sentences are the program's comments."""
    require_valid(solver_timeout=solver_timeout)
    found = _read(text, language, reading)
    chosen = SOLVERS.get(found.language.solver if solver is None else solver)
    if found.program is None:
        return result_of(Candidate(found), None, None)
    verdict = pool.decide(chosen, found.program, solver_timeout)
    notes = classical_note(found.program, verdict)
    return result_of(Candidate(found, verdict=verdict, notes=notes), None, chosen)


def _valid_program(text: str, language: str | Language) -> AnyProgram:
    found = _read(text, language, "tolerant")
    if found.program is None:
        raise ConversionError(
            f"The program is not valid {found.language.name}: {found.diagnostics[0]}"
        )
    return found.program


def convert(text: str, language: str | Language, to: str | Language) -> str:
    """The program in another language. Raises `ConversionError` if its meaning would change."""
    target = LANGUAGES.get(to)
    return target.render(
        convert_program(_valid_program(text, language), LANGUAGES.get(language), target)
    )


def export(text: str, language: str | Language, to: str) -> dict[str, str]:
    """The program as a solver's own files, by name: `lp`, `krb` (with its `.kfb`) or `smt2`."""
    require_choice("export format", to, EXPORT_FORMATS)
    program, source = _valid_program(text, language), LANGUAGES.get(language)
    if to == "smt2":
        return {"program.smt2": files.smt_file(program)}
    if to == "lp":
        return {
            "program.lp": files.clingo_file(convert_program(program, source, LANGUAGES.get("asp")))
        }
    return files.pyke_files(as_kind(program, LANGUAGES.get("pyke"), exactly=True))
