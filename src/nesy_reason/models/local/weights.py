"""Find, download and convert the weights of an embedded model."""

import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock

from nesy_reason.errors import ModelSetupError, NesyError
from nesy_reason.runtime import overwriting, storage
from nesy_reason.runtime.progress import progress_bar, say

DEFAULT_REPOSITORY = "HuggingFaceTB/SmolLM3-3B"
CONVERSION_VERSION = 1
_PREFERRED = ("q4_k_m", "q4_0", "q8_0")
_TAGGED_REPOSITORY = re.compile(r"[\w-][\w.-]*/[\w.-]+:.+")
# Such as q4_k_m, iq2_xxs, ud-q4_k_xl and bf16, as a whole word.
_QUANTISATION = re.compile(
    r"(?<![a-z\d])(?:ud-)?(?:[it]?q\d(?:_[a-z\d]{1,3})*|(?:bf|fp|f)\d\d)(?![a-z\d])"
)


@dataclass(frozen=True)
class Tuning:
    """An adapter, and the revision of the base model that it was trained on."""

    revision: str
    adapter: Path
    digest: str


def is_file(source: str) -> bool:
    named_so = source.lower().endswith(".gguf") and not _TAGGED_REPOSITORY.fullmatch(source)
    return named_so or Path(source).expanduser().is_file()


def stamp(source: str) -> object:
    """What changes when the weights behind `source` do."""
    path = Path(source).expanduser()
    if is_file(source):
        return _file_stamp(_existing(path))
    if _is_checkpoint(path):
        return [_file_stamp(file) for file in sorted(path.iterdir()) if file.is_file()]
    return CONVERSION_VERSION


def fetch(source: str) -> Path:
    """The GGUF file for a path, a checkpoint's folder, a hub repository, or `repository:tag`."""
    path = Path(source).expanduser()
    if is_file(source):
        return _existing(path)
    if _is_checkpoint(path):
        name = f"{path.resolve().name}-{storage.digest(stamp(source))[:16]}"
        return _made_once(
            name,
            lambda target: _convert(path, target),
            failure=f"Cannot convert {source}",
            advice="Check its files and the free disk space",
        )
    return _downloaded(source, source, None)


def fetch_tuned(repository: str, tuning: Tuning) -> Path:
    """The GGUF file of a hub repository's safetensors, with the adapter merged in."""
    return _downloaded(f"{repository}-{tuning.digest}", repository, tuning)


def _downloaded(name: str, source: str, tuning: Tuning | None) -> Path:
    return _made_once(
        name,
        lambda target: _download(source, target, tuning),
        failure=f"Cannot fetch {source} from huggingface.co",
        advice="Check the name, the network and the free disk space",
    )


def _is_checkpoint(path: Path) -> bool:
    return (path / "config.json").is_file()


def _file_stamp(path: Path) -> list[object]:
    overwriting.note_input(path)
    return [str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns]


def _made_once(name: str, make: Callable[[Path], None], *, failure: str, advice: str) -> Path:
    """The cache's file for `name`. One process makes it, while the others wait."""
    folder = storage.cache_dir("models") / re.sub(r"[^\w.-]+", "--", name)
    target = folder / f"model-v{CONVERSION_VERSION}.gguf"
    if target.exists():
        return target
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            if not target.exists():
                for leftover in folder.glob("*.partial"):
                    leftover.unlink()
                make(target)
    except NesyError:
        raise
    except Exception as problem:  # the hub client raises its HTTP library's errors too
        reason = str(problem).strip().partition("\n")[0]
        raise ModelSetupError(
            f"{failure} into {folder}: {reason} {advice}, "
            "or pass model='local:/path/to/model.gguf'."
        ) from problem
    return target


def _existing(path: Path) -> Path:
    overwriting.note_input(path)
    try:
        with path.open("rb") as file:
            magic = file.read(4)
    except OSError as problem:
        raise ModelSetupError(f"Cannot open {path}: {problem.strerror}.") from None
    if magic != b"GGUF":
        raise ModelSetupError(f"{path} is not a GGUF file.")
    return path


def _download(source: str, target: Path, tuning: Tuning | None) -> None:
    import huggingface_hub as hub

    from nesy_reason.models.local import checkpoint, tokenizer

    repository, _, wanted = source.partition(":")
    revision = tuning.revision if tuning else None
    files = hub.model_info(repository, revision=revision).siblings or []
    listed = [file.rfilename for file in files]
    downloads = target.parent / "download"  # kept until the end, so that a download resumes

    def get(name: str) -> Path:
        place: dict[str, Any] = {"local_dir": downloads, "revision": revision}
        return Path(hub.hf_hub_download(repository, name, **place))

    def announce(action: str, names: list[str]) -> None:
        addresses = [hub.hf_hub_url(repository, name, revision=revision) for name in names]
        sizes = [hub.get_hf_file_metadata(address).size or 0 for address in addresses]
        what = f"{repository} ({sum(sizes) / 1e9:.1f} GB)"
        say(f"First use: {action} {what} from huggingface.co to {target.parent}")

    if not tuning and (ready := pick_gguf(listed, wanted)):
        announce("downloading", [ready])
        get(ready).replace(target)
    elif checkpoint.WEIGHTS in listed or checkpoint.SHARD_INDEX in listed:
        get("config.json")
        checkpoint.read_shape(downloads)  # a refusal comes before the gigabytes do
        if checkpoint.WEIGHTS not in listed:
            get(checkpoint.SHARD_INDEX)
        names = checkpoint.weight_files(downloads)
        announce("downloading and converting", names)
        for name in (*(file for file in tokenizer.FILES if file in listed), *names):
            get(name)
        _convert(downloads, target, tuning.adapter if tuning else None)
    else:
        raise ModelSetupError(f"{repository} holds no single GGUF file and no safetensors weights.")
    shutil.rmtree(downloads, ignore_errors=True)


def _convert(folder: Path, target: Path, adapter: Path | None = None) -> None:
    from nesy_reason.models.local import conversion

    with storage.replacing(target) as scratch, progress_bar("Converting", 1, show=True) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        conversion.convert(folder, scratch, advance, adapter)


def pick_gguf(names: list[str], wanted: str) -> str | None:
    """The one file that `wanted` names. With nothing wanted, the usual choice, if there is one."""
    files = [n for n in names if n.endswith(".gguf") and not re.search(r"mmproj|-of-\d+", n)]
    if not wanted:
        usual = [file for tag in _PREFERRED for file in files if _quantisation(file) == tag]
        return next(iter(usual + files), None)
    matches = _named_by(wanted.lower(), files)
    if not matches:
        raise ModelSetupError(
            f"No single GGUF file matches {wanted!r}. There are: {', '.join(files) or 'none'}."
        )
    if len(matches) > 1:
        raise ModelSetupError(
            f"{wanted!r} matches {', '.join(matches)}. Put the file's name after the colon."
        )
    return matches[0]


def _named_by(tag: str, files: list[str]) -> list[str]:
    """The files that have `tag` as their quantisation, their name, or whole words of their name."""
    if _QUANTISATION.fullmatch(tag):
        return [file for file in files if _quantisation(file) == tag]
    named = [file for file in files if file.lower() in (tag, f"{tag}.gguf")]
    words = re.compile(rf"(?<![a-z\d]){re.escape(tag)}(?![a-z\d_])")
    return named or [file for file in files if words.search(file.lower())]


def _quantisation(file: str) -> str | None:
    """The last that the name holds: `model-f16.Q4_0.gguf` was made from F16, and is Q4_0."""
    found: list[str] = _QUANTISATION.findall(file.lower())
    return found[-1] if found else None
