"""`mechlab [FILE]`."""

import os
import sys

import click

from mechlab.files.design_json import load
from mechlab.model.errors import DesignError

_USE_COMMANDS = "The commands need no window: try `mechlab simulate FILE`, `mechlab check FILE` or `mechlab --help`."


@click.command("")
@click.argument("files", nargs=-1, type=click.Path())
def command(files: tuple[str, ...]) -> int:
    """Open the window."""
    for file in files:
        _refuse_unusable(file)
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, screens)):
        raise DesignError(f"there is no display to open the window on. {_USE_COMMANDS}")
    try:
        from mechlab.ui.app import run
    except ImportError as error:
        raise DesignError(
            f"Qt cannot start ({error}); the README lists the libraries it needs. {_USE_COMMANDS}"
        ) from None
    return run(files, f"mechlab: the window cannot open; the README lists the libraries that Qt needs. {_USE_COMMANDS}")


def _refuse_unusable(file: str) -> None:
    """A file that is named in a terminal is refused there, as with any command."""
    if file.lower().endswith(".md"):
        from mechlab.files.sheet import read_sheet

        read_sheet(file)
    else:
        load(file)
