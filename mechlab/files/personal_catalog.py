"""A player's own part types, kept for use in any design."""

import hashlib
from pathlib import Path

from mechlab.files.disk import naming, read_limited, write_atomically
from mechlab.files.json_text import parse_json, stable_json
from mechlab.model.errors import DesignError
from mechlab.model.parts import PartType


class PersonalCatalog:
    """One file for each type, so that two running copies of MechLab never write over each other's."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.types: dict[str, PartType] = {}
        self.unreadable: list[DesignError] = []
        self.reload()

    def reload(self) -> None:
        found, self.unreadable = [], []
        for path in self.folder.glob("*.json"):
            try:
                with naming(path):
                    data = parse_json(read_limited(path))
                    if not isinstance(data, dict):
                        raise DesignError("a part type is a JSON object")
                    found.append(PartType.of(**data))
            except DesignError as error:
                self.unreadable.append(error)
        self.types = {one.name: one for one in sorted(found, key=lambda one: one.name)}

    def keep(self, part_type: PartType) -> None:
        with naming(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(
                self._path(part_type.name), stable_json(part_type.model_dump(exclude_defaults=True)).encode()
            )

    def forget(self, name: str) -> None:
        with naming(self.folder):
            self._path(name).unlink(missing_ok=True)

    def _path(self, name: str) -> Path:
        return self.folder / f"{hashlib.sha256(name.encode()).hexdigest()[:16]}.json"
