"""Reading within the size limit, and the one way in which MechLab writes a file."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mechlab.model.errors import DesignError

MAX_BYTES = 20_000_000
PathLike = str | os.PathLike[str]


@contextmanager
def naming(path: PathLike) -> Iterator[None]:
    """Turns whatever goes wrong with a file into a `DesignError` that starts with the file's name."""
    try:
        yield
    except DesignError as error:
        raise DesignError(f"{os.fspath(path)}: {error}") from None
    except OSError as error:
        raise DesignError(f"{os.fspath(path)}: {error.strerror or error}") from None


def refuse_oversize(data: bytes, limit: int = MAX_BYTES) -> bytes:
    if len(data) > limit:
        raise DesignError(f"the file is over the limit of {limit // 10**6} MB")
    return data


def read_limited(path: PathLike, limit: int = MAX_BYTES) -> bytes:
    with Path(path).open("rb") as file:
        return refuse_oversize(file.read(limit + 1), limit)


def write_atomically(path: PathLike, data: bytes) -> None:
    """Afterwards the file holds all of `data`; on any failure it is as it was."""
    target = Path(path).resolve()
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError("the file is read-only")
    draft = target.with_name(f".mechlab-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
