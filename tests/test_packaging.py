"""The wheel, the launcher, and what the bundle is told to hold."""

import configparser
import os
import pkgutil
import runpy
import shutil
import subprocess
import sys
import zipfile
from fnmatch import fnmatch
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage

import mechlab

ROOT = Path(__file__).parents[1]
CONTENTS = runpy.run_path(str(ROOT / "packaging" / "contents.py"))

# Starts the launcher as Windows does, with no streams, and notes what is on show once the window is up.
LAUNCH = """
import os, sys
from importlib.metadata import entry_points
from pathlib import Path
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication
from mechlab.ui import dialogs

seen = []
def look():
    QApplication.processEvents()
    window, = [one for one in QApplication.topLevelWidgets() if one.inherits("QMainWindow") and one.isVisible()]
    print("nobody reads this", file=sys.stderr, flush=True)
    seen.extend([sys.modules["mechlab"].__file__, f"icon {not window.windowIcon().pixmap(32).isNull()}"])
    seen.append(type(sys.excepthook).__name__)
    seen.extend(document.design.name for document in window.session.documents)
    Path("seen.txt").write_text("\\n".join(seen), encoding="utf-8")
    os._exit(0)

QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, os.getcwd())
QApplication.exec = lambda _: look()
dialogs.tell = lambda window, title, text, *_: seen.append(text)
sys.stdout = sys.stderr = None
launcher, = entry_points(group="gui_scripts", name="mechlab-window")
launcher.load()()
"""


def files_under(folder: Path) -> set[str]:
    found = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix() for path in found}


def shipped_data():
    folders = {"resources": "resources", "manual": "docs"}
    return {f"{package}/{name}" for package, folder in folders.items() for name in files_under(ROOT / folder)}


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory) -> Path:
    """A wheel built from a copy of the sources that has gained a package and a resource."""
    source, target = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("installed")
    for name in ("mechlab", "resources", "packaging", "docs"):
        shutil.copytree(ROOT / name, source / name)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    for name in ("mechlab/ui/added/__init__.py", "resources/added/picture.jpg"):
        (source / name).parent.mkdir()
        (source / name).touch()
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-B", "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        wheel.extractall(target)
    return target


def test_the_wheel_holds_every_module_and_resource_and_nothing_else(unpacked):
    expected = files_under(ROOT / "mechlab") | shipped_data()
    expected |= {"launcher/__init__.py", "ui/added/__init__.py", "resources/added/picture.jpg"}
    assert files_under(unpacked / "mechlab") == expected
    assert [path.name for path in unpacked.iterdir() if path.suffix != ".dist-info"] == ["mechlab"]


def test_the_wheels_launcher_needs_no_console(unpacked, tmp_path):
    own = {"PYTHONPATH": str(unpacked), "MECHLAB_DATA": str(tmp_path)}
    arguments = ["gone.mech.json", ROOT / "tests" / "data" / "walker.mech.json"]
    command = [sys.executable, "-B", "-c", LAUNCH, *arguments]
    subprocess.run(command, cwd=tmp_path, env=os.environ | own, check=True, timeout=120)
    complaint, package, icon, hook, *designs = (tmp_path / "seen.txt").read_text(encoding="utf-8").splitlines()
    assert "gone.mech.json" in complaint
    assert Path(package).is_relative_to(unpacked)
    assert (icon, hook, designs) == ("icon True", "CrashReporter", ["Reference Walker"])


def test_the_bundle_is_told_of_every_module_and_resource():
    importable = {module.name for module in pkgutil.walk_packages(mechlab.__path__, "mechlab.")}
    assert importable - set(CONTENTS["modules"]()) == {"mechlab.__main__"}
    placed = {Path(folder, Path(file).name).as_posix() for file, folder in CONTENTS["resources"]()}
    assert placed == {f"mechlab/{name}" for name in shipped_data()}


def test_the_icon_has_the_size_of_the_folder_that_it_installs_to():
    icon = QImage(str(CONTENTS["ICON"]))
    assert f"hicolor/{icon.width()}x{icon.height()}/" in (ROOT / "packaging" / "linux" / "install.sh").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="Desktop entries are for Linux.")
def test_install_sh_associates_designs_with_the_bundle_and_undoes_that(tmp_path):
    bundle, data = tmp_path / "Mech $Lab", tmp_path / "data"
    resources = bundle / "_internal" / "mechlab" / "resources"
    resources.mkdir(parents=True)
    shutil.copy(CONTENTS["ICON"], resources)
    (bundle / "mechlab-window").touch(0o755)
    for file in CONTENTS["desktop_files"]("linux"):
        shutil.copy(file, bundle)

    def install(*arguments: str) -> None:
        command = ["sh", bundle / "install.sh", *arguments]
        subprocess.run(command, env=os.environ | {"XDG_DATA_HOME": str(data)}, check=True, capture_output=True)

    install()
    parser = configparser.ConfigParser(interpolation=None)
    parser.read(data / "applications" / "mechlab.desktop")
    entry = parser["Desktop Entry"]
    assert entry["Exec"] == rf'"{tmp_path}/Mech \\$Lab/mechlab-window" %F'
    assert list(data.glob(f"icons/hicolor/*/apps/{entry['Icon']}.png"))
    (mime,) = ElementTree.parse(data / "mime" / "packages" / "mechlab.xml").getroot()
    assert entry["MimeType"] == f"{mime.get('type')};"
    pattern = mime.find("{*}glob").get("pattern")
    assert [fnmatch(name, pattern) for name in ("walker.mech.json", "other.json")] == [True, False]

    install("--remove")
    assert not list(data.rglob("mechlab.*"))
