"""A save either succeeds or leaves the old file whole."""

import errno
import os
import stat
import sys
from pathlib import Path

import pytest

import mechlab
from mechlab import DesignError
from tests.files.samples import WALKER

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links, pipes and modes")


@pytest.fixture(scope="module")
def design():
    return mechlab.load(WALKER)


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.mech.json"
    path.write_text("the old file")
    return path


def failing(error):
    def fail(*_, **__):
        raise error

    return fail


def assert_untouched(old):
    assert old.read_text() == "the old file"
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize(
    ("owner", "step", "code"),
    [(Path, "open", errno.EROFS), (os, "fsync", errno.EIO), (os, "fsync", errno.ENOSPC), (os, "replace", errno.EACCES)],
)
def test_a_failure_at_any_step_says_why_and_keeps_the_old_file(design, old, monkeypatch, owner, step, code):
    with monkeypatch.context() as patch, pytest.raises(DesignError) as caught:  # noqa: PT012
        patch.setattr(owner, step, failing(OSError(code, os.strerror(code))))
        mechlab.save(design, old)
    assert str(caught.value) == f"{old}: {os.strerror(code)}"
    assert_untouched(old)


@posix
def test_running_out_of_room_half_way_keeps_the_old_file(design, old):
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000, before[1]))
    try:
        with pytest.raises(DesignError, match="too large"):
            mechlab.save(design, old)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert_untouched(old)


def test_an_interrupted_save_keeps_the_old_file(design, old, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(KeyboardInterrupt()))
    with pytest.raises(KeyboardInterrupt):
        mechlab.save(design, old)
    assert_untouched(old)


def test_a_read_only_file_is_not_replaced(design, old):
    old.chmod(0o444)
    with pytest.raises(DesignError, match="the file is read-only"):
        mechlab.save(design, old)
    assert_untouched(old)


@pytest.mark.parametrize("name", ["gone/new.json", "old.mech.json/new.json", ".", "n" * 300])
def test_a_path_that_cannot_be_a_file_is_refused(design, old, name):
    with pytest.raises(DesignError, match="the folder does not exist" if "gone" in name else r": \w"):
        mechlab.save(design, old.parent / name)
    assert_untouched(old)


def test_a_drive_without_permissions_still_saves(design, old, monkeypatch):
    monkeypatch.setattr(Path, "chmod", failing(PermissionError()))
    mechlab.save(design, old)
    assert mechlab.load(old).name == design.name


@posix
def test_a_save_keeps_the_link_and_the_permissions(design, old):
    old.chmod(0o600)
    link = old.with_name("ссылка.JSON")
    link.symlink_to(old)
    mechlab.save(design, link)
    assert link.is_symlink()
    assert stat.S_IMODE(old.stat().st_mode) == 0o600
    assert mechlab.load(old).name == design.name


@posix
def test_a_loop_of_links_is_refused(design, tmp_path):
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    with pytest.raises(DesignError, match="symbolic links"):
        mechlab.save(design, tmp_path / "loop")


@posix
def test_a_pipe_is_written_to_and_not_replaced(design, tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        mechlab.save(design, pipe)
        assert mechlab.loads(reader.read()).name == design.name
    assert pipe.is_fifo()
