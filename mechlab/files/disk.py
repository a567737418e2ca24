"""Reading within the size limit, and the one way in which MechLab writes a file."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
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
        error.args = (f"{os.fspath(path)}: {error}",)
        raise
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
    """Afterwards the file holds all of `data`; on any failure it is as it was. A link is followed, and stays a link."""
    try:
        mode = Path(path).stat().st_mode
    except FileNotFoundError:
        mode = None
    if mode is not None and not stat.S_ISREG(mode):  # A pipe or a device such as /dev/null must not be replaced.
        Path(path).write_bytes(data)
        return
    target = Path(path).resolve()
    if not target.parent.is_dir():
        raise FileNotFoundError("the folder does not exist")
    if mode is not None and not (mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError("the file is read-only")
    draft = target.with_name(f".mechlab-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if mode is not None:
                with suppress(OSError):  # Memory sticks and network shares may have no permissions to set.
                    draft.chmod(stat.S_IMODE(mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
