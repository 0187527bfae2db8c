import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from nesy_reason.cli import files, shared
from nesy_reason.cli.options import with_settings
from nesy_reason.errors import ModelSetupError, NesyError, UsageError
from nesy_reason.runtime import storage
from nesy_reason.runtime.progress import counting_calls, say

if TYPE_CHECKING:
    from nesy_reason.theory import Theory

_HELP = """Type a statement or a question, in plain language or as code; or:
  :add TEXT    add facts or rules      :undo        take back the last :add
  :all         list all that follows   :program     show the program and any doubts
  :who CODE    fill in one variable    :accept      clear the doubts
  :save FILE   save the theory         :quit"""


@with_settings("model", "model_options", "solver", "solver_timeout", "cache")
def ask(
    file: Annotated[Path, typer.Argument(help="A text, a program, or a saved theory.")],
    questions: Annotated[
        list[str] | None, typer.Argument(help="With none, questions are read from stdin.")
    ] = None,
    language: Annotated[
        str | None,
        typer.Option("--language", "-l", help="auto (the default), or any that is no puzzle's."),
    ] = None,
    save: Annotated[
        Path | None, typer.Option(help="Save the theory, and any change to it.")
    ] = None,
    *,
    settings: dict[str, Any],
    as_json: shared.Json = False,
    verbose: shared.Verbose = False,
) -> None:
    """Translate a text once, and ask it many questions."""
    if questions and questions[2:] and all(word.rstrip("?.").isalpha() for word in questions):
        raise UsageError("Put quotes around each question.")
    _require_free(save, file)
    with counting_calls():
        session = _Session(_open(file, language, settings), file, save, as_json, verbose)
    if save and not save.exists():
        session.keep()
    for diagnostic in session.theory.diagnostics:
        say(str(diagnostic))
    failures = session.theory.status != "ok"
    for line in questions or _lines():
        if line.strip() in (":quit", ":q", "quit", "exit"):
            break
        try:
            failures |= not session.perform(line.strip())
        except ModelSetupError:
            raise
        except NesyError as problem:
            say(f"nesy: {problem}")
            failures = True
    if session.earlier and not session.path:
        say("What was added is not saved. To keep it, use --save or :save FILE.")
    raise typer.Exit(shared.REFUSED if failures and (questions or not sys.stdin.isatty()) else 0)


def _require_free(target: Path | None, opened: Path) -> None:
    """Saving may replace only the saved theory that was opened."""
    if target and target.exists() and not files.is_saved_back(target, opened):
        raise UsageError(
            f"{target} exists. If it is a saved theory, go on with: nesy ask {target} --save "
            f"{target}. Otherwise delete it, or give another file."
        )


def _open(file: Path, language: str | None, settings: dict[str, Any]) -> "Theory":
    from nesy_reason.theory import Theory

    text = storage.read_text(file)
    if files.is_saved(text) or file.suffix.lower() in (".yaml", ".yml"):
        return Theory.load(file, language=language, **settings)
    if by_suffix := shared.language_of(file):
        return Theory(text, language or by_suffix, **settings)
    return Theory.from_text(text, language=language or "auto", **settings)


def _lines() -> Iterator[str]:
    if not sys.stdin.isatty():
        lines = files.piped_lines()
        yield from (line for line in lines if line.strip() and not line.startswith("# "))
        return
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401  (gives input() history and editing)
    say(_HELP)
    with contextlib.suppress(EOFError):
        while True:
            yield from filter(str.strip, [input("\n? ")])


class _Session:
    def __init__(
        self, theory: "Theory", opened: Path, path: Path | None, as_json: bool, verbose: bool
    ) -> None:
        self.theory, self.path, self.as_json = theory, path, as_json
        self.opened, self.verbose = opened, verbose
        self.earlier: list[Theory] = []

    def keep(self) -> None:
        if self.path:
            self.theory.save(self.path)

    def perform(self, line: str) -> bool:
        """Whether it gave what was asked for."""
        command, _, rest = line.partition(" ") if line.startswith(":") else ("", "", line)
        if command == ":who" or (not command and self.theory.is_for_who(line)):
            found = self.theory.who(rest)
            proofs = {name: proof.model_dump(mode="json") for name, proof in found.proofs.items()}
            values = {"status": found.status, "names": found.names, "withheld": found.withheld}
            notes = [diagnostic.model_dump() for diagnostic in found.diagnostics]
            self._show(
                found.explain(verbose=self.verbose),
                {**values, "proofs": proofs, "diagnostics": notes},
            )
            return found.status == "ok"
        if not command:
            result = self.theory.ask(line)
            self._show(result.explain(verbose=self.verbose), result.model_dump(mode="json"))
            return result.status == "ok"
        if command == ":all":
            follows = self.theory.consequences()
            self._show("\n".join(follows) or "Nothing follows.", {"consequences": follows})
        elif command == ":program":
            lines = enumerate(self.theory.program.rstrip().split("\n"), 1)
            shown = [*(f"{n:4}  {code}" for n, code in lines), *map(str, self.theory.diagnostics)]
            self._show("\n".join(shown), {"program": self.theory.program})
        elif command == ":help":
            say(_HELP)
        else:
            self._change(command, rest.strip())
        return True

    def _change(self, command: str, rest: str) -> None:
        if command == ":add":
            before = self.theory.copy()
            self.theory.add(rest)
            self.earlier.append(before)
            old = set(before.program.splitlines())
            added = [line for line in self.theory.program.splitlines() if line not in old]
            doubts = [str(d) for d in self.theory.diagnostics if d not in before.diagnostics]
            self._show("\n".join(["Added:", *added, *doubts]), {"added": added, "doubts": doubts})
        elif command == ":undo" and self.earlier:
            self.theory = self.earlier.pop()
        elif command == ":accept":
            self.theory.accept()
        elif command == ":save":
            target = Path(rest).expanduser() if rest else self.path or self.opened
            _require_free(target if target != self.path else None, self.opened)
            self.path = target
        else:
            raise UsageError(f"Cannot do {command} {rest}".strip() + f".\n{_HELP}")
        self.keep()

    def _show(self, text: str, values: object) -> None:
        if self.as_json:
            shared.print_json(values, indent=None)
        else:
            print(text, flush=True)
