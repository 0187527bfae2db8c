"""Find, download and convert the weights of an embedded model."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

from filelock import FileLock

from nesy_reason.errors import ModelSetupError, NesyError
from nesy_reason.runtime import storage
from nesy_reason.runtime.progress import progress_bar, say

DEFAULT_REPOSITORY = "HuggingFaceTB/SmolLM3-3B"
CONVERSION_VERSION = 1
_SETTINGS = ("config.json", "tokenizer.json", "tokenizer_config.json")


def is_file(source: str) -> bool:
    return source.lower().endswith(".gguf") or Path(source).expanduser().is_file()


def fetch(source: str) -> Path:
    """The GGUF file for a path, a hub repository, or `repository:quantisation`."""
    if is_file(source):
        return _existing(Path(source).expanduser())
    folder = storage.cache_dir("models") / re.sub(r"[^\w.-]+", "--", source)
    target = folder / f"model-v{CONVERSION_VERSION}.gguf"
    if target.exists():
        return target
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            if not target.exists():
                for leftover in folder.glob("*.partial"):
                    leftover.unlink()
                _download(source, target)
    except NesyError:
        raise
    except Exception as problem:  # the hub client raises its HTTP library's errors too
        reason = str(problem).strip().partition("\n")[0]
        raise ModelSetupError(
            f"Cannot fetch {source} from huggingface.co into {folder}: {reason} Check the name, "
            "the network and the free disk space, or pass model='local:/path/to/model.gguf'."
        ) from problem
    return target


def _existing(path: Path) -> Path:
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except OSError as problem:
        raise ModelSetupError(f"Cannot open {path}: {problem.strerror}.") from None
    if magic != b"GGUF":
        raise ModelSetupError(f"{path} is not a GGUF file.")
    return path


def _download(source: str, target: Path) -> None:
    import huggingface_hub as hub

    from nesy_reason.models.local import conversion

    repository, _, wanted = source.partition(":")
    listed = [file.rfilename for file in hub.model_info(repository).siblings or []]
    ready = _pick_gguf(listed, wanted)
    names = [ready] if ready else [n for n in listed if re.fullmatch(r"model.*\.safetensors", n)]
    if not names:
        raise ModelSetupError(f"{repository} holds no GGUF or safetensors weights.")
    downloads = target.parent / "download"  # kept until the end, so that a download resumes

    def get(name: str) -> Path:
        place: dict[str, Any] = {"local_dir": downloads}
        return Path(hub.hf_hub_download(repository, name, **place))

    size = (
        sum(hub.get_hf_file_metadata(hub.hf_hub_url(repository, n)).size or 0 for n in names) / 1e9
    )
    action = "downloading" if ready else "downloading and converting"
    say(f"First use: {action} {repository} ({size:.1f} GB) from huggingface.co to {target.parent}")
    if ready:
        get(ready).replace(target)
    else:
        conversion.check_supported(json.loads(get("config.json").read_bytes()))
        for name in (*_SETTINGS, *names):
            get(name)
        with storage.replacing(target) as scratch, progress_bar("Converting", 1, show=True) as bar:

            def advance(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            conversion.convert(downloads, scratch, advance)
    shutil.rmtree(downloads, ignore_errors=True)


def _pick_gguf(names: list[str], wanted: str) -> str | None:
    files = [n for n in names if n.endswith(".gguf") and not re.search(r"mmproj|-of-\d+", n)]
    for tag in [wanted] if wanted else ["q4_k_m", "q4_0", "q8_0", ""]:
        if matches := [name for name in files if tag.lower() in name.lower()]:
            return matches[0]
    if wanted:
        raise ModelSetupError(f"No GGUF file matches {wanted!r}. There are: {files or 'none'}.")
    return None
