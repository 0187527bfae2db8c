from nesy_reason.cli import shared


def run(
    file: shared.ProgramFile = "-",
    language: shared.ProgramLanguage = None,
    solver: shared.SolverName = None,
    solver_timeout: shared.SolverTimeout = 10.0,
    reading: shared.Reading = "tolerant",
    as_json: shared.Json = False,
) -> None:
    """Decide a program, with no model."""
    from nesy_reason.api import run_program

    text, language = shared.read_program(file, language)
    shared.finish(run_program(text, language, solver, solver_timeout, reading=reading), as_json)
