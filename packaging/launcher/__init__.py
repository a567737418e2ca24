"""`mechlab-window [FILE ...]`, for menus and double clicks. It installs as `mechlab.launcher`."""

import os
import sys
from pathlib import Path

from mechlab.ui.app import run


def main() -> int:
    """There may be no console, so every argument is a file and the window itself reports one that is bad."""
    if sys.stdout is None or sys.stderr is None:
        sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    return run(sys.argv[1:], "mechlab-window: the window cannot open. Run `mechlab` in a terminal to see why.")


if __name__ == "__main__":
    sys.exit(main())
