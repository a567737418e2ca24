"""PyInstaller's recipe for a bundle that needs no Python. Built and started on Linux only; see docs/install.md."""

import shutil
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import copy_metadata

HERE = Path(SPECPATH)
sys.path.insert(0, str(HERE))

from contents import ICON, ROOT, UNUSED_MODULES, desktop_files, info_plist, modules, resources

COMMAND, WINDOW = ROOT / "mechlab" / "__main__.py", HERE / "launcher" / "__init__.py"

analysis = Analysis(
    [str(COMMAND), str(WINDOW)],
    pathex=[str(ROOT)],
    hiddenimports=modules(),
    datas=resources() + copy_metadata("mechlab"),
    excludes=UNUSED_MODULES,
)
archive = PYZ(analysis.pure)
icon = None if sys.platform == "linux" else str(ICON)  # PyInstaller has Pillow turn it into .ico or .icns.


def program(name, script, **options):
    """Both programs come from one analysis, so each must leave out the other's script."""
    others = {COMMAND, WINDOW} - {script}
    scripts = [entry for entry in analysis.scripts if Path(entry[1]) not in others]
    return EXE(archive, scripts, exclude_binaries=True, name=name, icon=icon, upx=False, **options)


programs = [
    program("mechlab", COMMAND),
    # macOS hands over a double-clicked file as an event, which `argv_emulation` turns into an argument.
    program("mechlab-window", WINDOW, console=False, argv_emulation=sys.platform == "darwin"),
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="MechLab", upx=False)

for file in desktop_files(sys.platform):
    shutil.copy(file, folder.name)

if sys.platform == "darwin":
    BUNDLE(folder, name="MechLab.app", icon=icon, version=version("mechlab"), info_plist=info_plist())
