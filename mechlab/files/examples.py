"""The example mechs."""

from importlib.resources import files

from mechlab.files.design_json import loads
from mechlab.model.design import Design

_FOLDER = files("mechlab.resources") / "examples"


def example_names() -> list[str]:
    """File names, in teaching order."""
    return sorted(entry.name for entry in _FOLDER.iterdir() if entry.name.endswith(".mech.json"))


def load_example(name: str) -> Design:
    return loads((_FOLDER / name).read_bytes())
