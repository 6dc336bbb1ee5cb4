"""Reading the records of an LMDB or a LevelDB in key order, without changing a byte of either."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any, TypeAlias

from caffe_conformance.files.access import os_errors_as_input_errors
from caffe_conformance.files.data.lmdb_pages import leaf_sizes, require_caffes_format
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.extras import import_extra
from caffe_conformance.spec.limits import MIB

Record: TypeAlias = tuple[bytes, bytes]  # a key and its value
# Opens the database, and provides its records from a key on.
_Scan: TypeAlias = Callable[[bytes], AbstractContextManager[Iterator[Record]]]

LMDB, LEVELDB = "LMDB", "LEVELDB"
_MARKER_FILES = {LMDB: "data.mdb", LEVELDB: "CURRENT"}
CHUNK_BYTES = 2 * MIB


def backend_of(path: Path) -> str | None:
    """The kind of database in a folder, as `data_param.backend` names it."""
    with os_errors_as_input_errors("read", path):
        return next((kind for kind, name in _MARKER_FILES.items() if (path / name).is_file()), None)


def count_records(path: Path) -> int:
    if backend_of(path) == LEVELDB:
        return sum(1 for _ in records(path))
    with _lmdb(path) as database:
        return int(database.stat()["entries"])


def records(path: Path, chunk_bytes: int = CHUNK_BYTES) -> Iterator[Record]:
    """Both libraries map what they read, so closing them after each chunk keeps memory flat."""
    start = b""
    with (_leveldb_scan if backend_of(path) == LEVELDB else _lmdb_scan)(path) as scan:
        while True:
            chunk, size = list[Record](), 0
            with scan(start) as found:
                for key, value in found:
                    if key < (chunk[-1][0] if chunk else start):
                        raise InputError("is damaged: its keys are out of order", path=path)
                    if size >= chunk_bytes:
                        start = key
                        break
                    chunk.append((key, value))
                    size += len(key) + len(value)
            yield from chunk
            if size < chunk_bytes or start <= chunk[-1][0]:
                return


@contextmanager
def _lmdb(path: Path) -> Iterator[Any]:
    lmdb = import_extra("lmdb", "reading an LMDB")
    with os_errors_as_input_errors("read", path), (path / _MARKER_FILES[LMDB]).open("rb") as file:
        require_caffes_format(file, path)
        present = file.seek(0, os.SEEK_END)
    try:
        # Without `lock`, even a reader would write to lock.mdb.
        with lmdb.open(str(path), readonly=True, lock=False, create=False) as database:
            # Reading a mapped page past the file's end would kill the process.
            needed = (database.info()["last_pgno"] + 1) * database.stat()["psize"]
            if present < needed:
                message = f"the LMDB is cut short: it has {present:,} of {needed:,} bytes"
                raise InputError(message, path=path, hint="copy it again")
            yield database
    except lmdb.Error as error:
        cause = str(error).removeprefix(f"{path}: ")
        raise InputError(f"not a readable LMDB: {cause}", path=path) from error


@contextmanager
def _lmdb_scan(path: Path) -> Iterator[_Scan]:
    unread = 0  # of the records on the pages that have been checked

    def from_cursor(cursor: Any, start: bytes) -> Iterator[Record]:
        nonlocal unread
        unread = unread or next(leaves, 0)
        is_on_record = cursor.set_range(start)
        while is_on_record:
            yield cursor.item()
            unread = unread - 1 or next(leaves, 0)
            is_on_record = cursor.next()

    @contextmanager
    def scan(start: bytes) -> Iterator[Iterator[Record]]:
        with _lmdb(path) as database, database.begin() as transaction:
            yield from_cursor(transaction.cursor(), start)

    with os_errors_as_input_errors("read", path), (path / _MARKER_FILES[LMDB]).open("rb") as file:
        leaves = leaf_sizes(file, path)
        yield scan


@contextmanager
def _leveldb_scan(path: Path) -> Iterator[_Scan]:
    plyvel = import_extra("plyvel", "reading a LevelDB")

    @contextmanager
    def scan(start: bytes) -> Iterator[Iterator[Record]]:
        try:
            with (
                closing(plyvel.DB(folder, paranoid_checks=True)) as database,
                closing(database.raw_iterator(verify_checksums=True, fill_cache=False)) as cursor,
            ):
                yield _from_cursor(cursor, start)
        except plyvel.Error as error:
            cause = error.args[0]
            cause = cause.decode(errors="replace") if isinstance(cause, bytes) else str(cause)
            message = (
                f"not a readable LevelDB: {cause.replace(folder, str(path)).replace('.sst', '')}"
            )
            raise InputError(message, path=path) from error

    with tempfile.TemporaryDirectory() as folder:
        _private_copy(path, Path(folder))
        yield scan


def _from_cursor(cursor: Any, start: bytes) -> Iterator[Record]:
    """plyvel's ordinary iterator ends in silence at a damaged last block. The raw cursor raises."""
    cursor.seek(start)
    while cursor.valid():
        yield cursor.item()
        cursor.next()


def _private_copy(original: Path, copy: Path) -> None:
    """LevelDB has no read-only mode: opening a database rewrites its log and its manifest.

    Tables are large, so they are linked. LevelDB reads a table named `.sst` and only ever writes
    tables named `.ldb`, so no write can pass through a link.
    """
    with os_errors_as_input_errors("read", original):
        for file in original.iterdir():
            if file.suffix in (".ldb", ".sst"):
                table = copy / f"{file.stem}.sst"
                try:
                    table.symlink_to(file.absolute())
                except OSError:  # Windows allows links only to some users
                    if not table.exists():
                        shutil.copyfile(file, table)
            elif file.suffix == ".log" or file.name.startswith(("CURRENT", "MANIFEST")):
                shutil.copyfile(file, copy / file.name)
