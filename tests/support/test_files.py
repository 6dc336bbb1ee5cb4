"""Reading within a limit, and writing whole or not at all."""

from pathlib import Path

import pytest

from caffe_conformance.files.access import atomic_write, read_bytes, read_text, write_text
from caffe_conformance.files.output_kinds import REPORT
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import printable


def test_the_limit_holds_for_files_and_for_endless_devices(tmp_path):
    (path := tmp_path / "four").write_bytes(b"1234")
    assert read_bytes(path, 4) == b"1234"
    for too_long in (path, Path("/dev/zero")):
        with pytest.raises(InputError, match="larger than the limit"):
            read_bytes(too_long, 3)


def test_a_byte_order_mark_is_dropped_and_other_encodings_are_named(tmp_path):
    (path := tmp_path / "text").write_text("a\né", encoding="utf-8-sig")
    assert read_text(path, 99) == "a\né"
    path.write_text("a\né", encoding="cp1252")
    with pytest.raises(InputError, match="text:2: not UTF-8"):
        read_text(path, 99)


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    write_text(path := tmp_path / "report", "old")

    def interrupted():
        with atomic_write(path, REPORT) as file:
            file.write(b"half")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_link_is_written_through(tmp_path):
    (link := tmp_path / "link").symlink_to(target := tmp_path / "target")
    write_text(link, "new")
    assert (link.is_symlink(), target.read_text()) == (True, "new")


def test_control_characters_are_shown():
    assert printable("a\x1b[2J\n\u202eé") == "a\\x1b[2J\\n\\u202eé"
