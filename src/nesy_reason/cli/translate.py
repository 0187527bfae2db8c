import sys
from typing import Annotated, Any

import typer

from nesy_reason.cli import shared
from nesy_reason.cli.options import with_settings
from nesy_reason.runtime.progress import counting_calls
from nesy_reason.settings import TranslationSettings


@with_settings(of=TranslationSettings)
def translate(
    premises: shared.Premises = None,
    question: shared.Question = None,
    file: shared.TextFile = None,
    asked: shared.QuestionFlag = None,
    option: shared.Options = None,
    *,
    settings: dict[str, Any],
    show_prompt: Annotated[
        bool, typer.Option("--show-prompt", help="Print the exact prompt, and call no model.")
    ] = False,
    as_json: shared.Json = False,
) -> None:
    """Print the program for a text, without solving it."""
    from nesy_reason.pipeline.default_model import with_default_model
    from nesy_reason.pipeline.translator import Translator

    problem = shared.problem_text(premises, question, file, asked)
    translator = Translator(**with_default_model(settings, *problem, option))
    if show_prompt:
        messages = translator.prompt(*problem, options=option)
        if as_json:
            shared.print_json(messages)
        else:
            print("\n\n".join(f"[{message['role']}]\n{message['content']}" for message in messages))
        return
    with counting_calls():
        translation = translator.translate(*problem, options=option)
    if as_json:
        shared.print_json_text(translation.model_dump_json(indent=2))
    else:
        print(translation.program.rstrip())
        for diagnostic in translation.diagnostics:
            print(diagnostic, file=sys.stderr)
    raise typer.Exit(0 if translation.status == "ok" else shared.REFUSED)
