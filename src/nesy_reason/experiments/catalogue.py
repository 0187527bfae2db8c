"""The five benchmarks that Logic-LM publishes, from one pinned commit."""

import hashlib
import http.client
import os
import urllib.request
from pathlib import Path

from nesy_reason.errors import DataError
from nesy_reason.runtime import progress, storage

ADDRESS = (
    "https://raw.githubusercontent.com/teacherpeterpan/Logic-LLM/"
    "d29f1e5e7203e8826cb9c41ba3003e43dc0b9d34/data"
)
CHECKSUMS = {
    "ProntoQA": "2d2e9d0adbef05cd66b51d11516b8fb3d3fb2cbc1664867d1123a000f7b11a5f",
    "ProofWriter": "e792b54981065c91d4aecc908be17ce9a730f2327548e6fa36717ef01e472240",
    "FOLIO": "f1752092c95adaf535da03552f8e633fa031ebd90b27a9f780c5427ca1d14ccb",
    "LogicalDeduction": "554992a3189224d0b631c1ac674d301defa5fef5f1837b93258db35aeb67d898",
    "AR-LSAT": "1a083863793a5e8de45495ee72d8923a4cca0cf90abd87926fe9e32daceee286",
}
_LARGEST = 50 * 2**20


def named(text: str) -> str | None:
    return next((name for name in CHECKSUMS if name.lower() == text.lower()), None)


def fetch(name: str, source: str | os.PathLike[str] | None) -> Path:
    """The benchmark's file, checked. A download is kept in the cache."""
    source = str(source or os.environ.get("NESY_DATA_SOURCE") or ADDRESS)
    if not source.startswith(("http://", "https://")):
        return _in_folder(name, Path(source))
    path = storage.cache_dir("data") / f"{name}_dev.json"
    if path.is_file() and _is_pinned(name, path.read_bytes()):
        return path
    address = f"{source.rstrip('/')}/{name}/dev.json"
    progress.say(f"Downloading {name} from {address} to {path}")
    try:
        with urllib.request.urlopen(address, timeout=60) as response:
            data = response.read(_LARGEST)
        if not _is_pinned(name, data):
            raise DataError(f"The download of {name} has the wrong checksum, and was not kept.")
        with storage.replacing(path) as scratch:
            scratch.write_bytes(data)
    except (OSError, http.client.HTTPException) as problem:
        raise DataError(
            f"Cannot download {name} ({problem}). Give the file itself, or a folder that holds "
            f"{path.name} as --data-source."
        ) from None
    return path


def _in_folder(name: str, folder: Path) -> Path:
    places = (f"{name}_dev.json", f"{name}/dev.json", f"data/{name}/dev.json")
    path = next((folder / place for place in places if (folder / place).is_file()), None)
    if path is None:
        raise DataError(f"{folder} holds none of: {', '.join(places)}.")
    if not _is_pinned(name, path.read_bytes().replace(b"\r\n", b"\n")):
        raise DataError(f"{path} has not the checksum of {name}. To use it anyway, give its path.")
    return path


def _is_pinned(name: str, data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == CHECKSUMS[name]
