"""llama.cpp in this process, with prompt prefixes saved so that they are read only once."""

import atexit
import contextlib
import json
import os
import secrets
import threading
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nesy_reason.errors import ModelError, ModelSetupError, PromptTooLongError
from nesy_reason.models.base import Messages
from nesy_reason.runtime import cancellation, progress, storage

_KEPT_PREFIX_BYTES = 2 * 2**30
_WORTH_SAVING = 400  # characters of prefix
_SPINS_BEFORE_SLEEP = 1000
_FITS_ANY_DEVICE = 2**30  # bytes of weights


class Runtime:
    def __init__(self, path: Path, n_ctx: int, threads: int | None) -> None:
        xllamacpp = _library()
        self.identity = [str(path), path.stat().st_size, path.stat().st_mtime_ns]
        self.identity.append(xllamacpp.__version__)
        self.folder = storage.cache_dir("prefixes")
        self.key = secrets.token_urlsafe(32)  # the library always opens a loopback port
        self.lock = threading.Lock()
        self.prefix: Messages = []
        self.process = os.getpid()
        params = xllamacpp.CommonParams()
        params.model.path = str(path)
        params.n_ctx, params.n_parallel, params.cache_ram_mib = n_ctx, 1, 0
        params.verbosity, params.ui, params.warmup, params.ctx_shift = 0, False, False, False
        params.fit_params = path.stat().st_size > _FITS_ANY_DEVICE  # the trial load takes time
        params.api_keys = [self.key]
        if threads := threads or _usable_cores():
            params.cpuparams.n_threads = params.cpuparams_batch.n_threads = threads
        with contextlib.suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            params.slot_save_path = f"{self.folder}{os.sep}"
        try:
            self.server: Any = xllamacpp.Server(params)
        except RuntimeError as problem:
            raise ModelSetupError(
                f"llama.cpp cannot load {path} ({problem}). Check that the file is whole and "
                "that there is memory for it."
            ) from None

    def complete(self, body: dict[str, Any], prefix: Messages) -> dict[str, Any]:
        """Reply to a chat that opens with `prefix`."""
        with self._turn():
            is_new = prefix != self.prefix and len(str(prefix)) > _WORTH_SAVING
            saved = self.folder / f"{storage.digest([self.identity, prefix])[:32]}.bin"
            if is_new and not self._restore(saved):
                progress.say("The model is reading this prompt's examples. Later runs reuse them.")
                self._save_prefix(body, prefix, saved)
            self.prefix = prefix
            return _unless_failed(self.server.handle_chat_completions(body))

    def continue_text(self, body: dict[str, Any]) -> dict[str, Any]:
        with self._turn():
            return _unless_failed(self.server.handle_completions(body))

    @contextlib.contextmanager
    def _turn(self) -> Iterator[None]:
        if self.process != os.getpid():
            raise ModelSetupError(
                "The embedded model was loaded before this process forked, and its threads did "
                "not come along. Start processes with the 'spawn' method."
            )
        with self.lock:
            cancellation.pause()
            yield

    def _restore(self, saved: Path) -> bool:
        if not (saved.exists() and self._slot("restore", saved)):
            return False
        with contextlib.suppress(OSError):
            saved.touch()
        return True

    def _save_prefix(self, body: dict[str, Any], prefix: Messages, saved: Path) -> None:
        """Read the prefix with an empty question, so that no user's text is saved with it."""
        messages = [*prefix, {"role": "user", "content": "."}]
        self.server.handle_chat_completions({**body, "messages": messages, "max_tokens": 1})
        with contextlib.suppress(OSError):  # a prefix that cannot be saved is only read again
            with storage.replacing(saved) as scratch:
                if not self._slot("save", scratch):
                    raise OSError
            kept = 0
            for file in sorted(self.folder.iterdir(), key=lambda f: -f.stat().st_mtime):
                kept += file.stat().st_size
                if kept > _KEPT_PREFIX_BYTES and file != saved:
                    file.unlink()

    def _slot(self, action: str, file: Path) -> bool:
        """Saving and restoring are offered only over the server's own port."""
        request = urllib.request.Request(
            f"{self.server.listening_address}/slots/0?action={action}",
            json.dumps({"filename": file.name}).encode(),
            {"Authorization": f"Bearer {self.key}", "Content-Type": "application/json"},
        )
        no_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with contextlib.suppress(OSError), no_proxy.open(request, timeout=120):
            return True
        return False


def _library() -> Any:
    """llama.cpp, with threads that soon sleep when they wait for one another.

    By default they spin for milliseconds, so one that has lost its core to other work holds up
    the rest. GNU OpenMP reads the setting once, as it is loaded. The user's own choice stands.
    """
    is_ours = not os.environ.keys() & {"GOMP_SPINCOUNT", "OMP_WAIT_POLICY"}
    if is_ours:
        os.environ["GOMP_SPINCOUNT"] = str(_SPINS_BEFORE_SLEEP)
    try:
        import xllamacpp
    finally:
        if is_ours:
            del os.environ["GOMP_SPINCOUNT"]
    return xllamacpp


def _unless_failed(response: dict[str, Any]) -> dict[str, Any]:
    failure = response.get("error")
    if not failure:
        return response
    if failure.get("type") == "exceed_context_size_error":
        raise PromptTooLongError(
            f"The prompt has {failure['n_prompt_tokens']:,} tokens and the model's context "
            f"holds {failure['n_ctx']:,}. Shorten the text, or raise n_ctx in model_options."
        )
    raise ModelError(f"llama.cpp failed: {failure.get('message')}")


def _usable_cores() -> int | None:
    """The cores of a confined process. Otherwise llama.cpp counts physical cores itself."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else None
    return allowed if allowed != os.cpu_count() else None


_loaded: dict[tuple[Path, int, int | None], Runtime] = {}
_loading = threading.Lock()
atexit.register(_loaded.clear)


def load(path: Path, n_ctx: int, threads: int | None) -> Runtime:
    """The running model. One is kept at a time, because each takes gigabytes."""
    with _loading:
        if (path, n_ctx, threads) not in _loaded:
            _loaded.clear()
            _loaded[path, n_ctx, threads] = Runtime(path, n_ctx, threads)
        return _loaded[path, n_ctx, threads]
