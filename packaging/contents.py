"""What goes into the bundle, beyond what PyInstaller finds by following imports."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ICON = ROOT / "resources" / "icon.png"

# Optional imports of our libraries, which would be swept in from whatever else is installed beside MechLab.
UNUSED_MODULES = [
    *("hypothesis", "mypy", "pytest", "setuptools", "tkinter"),
    *("IPython", "matplotlib", "numba", "OpenGL", "PIL", "scipy", "PyQt5", "PyQt6", "PySide2"),
]


def modules() -> list[str]:
    """All of MechLab's: commands and workspaces are imported by name, where PyInstaller cannot see them."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in sorted((ROOT / "mechlab").rglob("*.py")))
    return [".".join(path.parts).removesuffix(".__init__") for path in paths if path.name != "__main__"]


def resources() -> list[tuple[str, str]]:
    """Each file with its folder in the bundle. With their `__init__.py` those folders are packages."""
    return [
        (str(path), str(Path("mechlab", package) / path.parent.relative_to(ROOT / folder)))
        for folder, package in (("resources", "resources"), ("docs", "manual"))
        for path in sorted((ROOT / folder).rglob("*"))
        if path.is_file() and path.suffix != ".pyc"
    ]


def desktop_files(platform: str) -> list[Path]:
    """What lies beside the programs, to put MechLab in the menu and associate it with designs."""
    folder = {"linux": "linux", "win32": "windows"}.get(platform)
    return sorted((ROOT / "packaging" / folder).iterdir()) if folder else []


def info_plist() -> dict[str, object]:
    """macOS goes by a name's last ending, so MechLab offers itself for JSON without becoming its default."""
    return {
        "CFBundleExecutable": "mechlab-window",
        "LSBackgroundOnly": False,
        "NSHighResolutionCapable": True,
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": "MechLab design",
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Alternate",
                "LSItemContentTypes": ["public.json"],
            }
        ],
    }
