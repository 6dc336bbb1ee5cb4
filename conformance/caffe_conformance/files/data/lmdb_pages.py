"""Checking an LMDB's pages just before the library reads them.

The library kills the whole process when it steps onto a page of zeros, which is what an
unfinished download or copy leaves, or onto a record whose stated size passes the file's end.
"""

import os
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from caffe_conformance.spec.errors import InputError

# Of the 64-bit format that Caffe writes: its mark, page size, depth, records, root page
# and transaction.
_META = struct.Struct("<16x8s16xI44x6xH24xQQ8xQ")
_FORMAT_MARK = struct.pack("<II", 0xBEEFC0DE, 1)
_LMDB_1_0_MARK = struct.pack("<II", 0xBEEFC0DE, 3)
_PAGE = struct.Struct("<Q2xHH2x")  # its number, its kind, and the end of its table of nodes
_BRANCH, _LEAF = 1, 2
_CHILD_BYTES = 6
_RECORD = struct.Struct("<IHH")  # its value's size, its kind, and its key's size
_IN_PAGE, _ON_OWN_PAGES, _DATABASE = 0, 1, 2
_PAGE_NUMBER = struct.Struct("<Q")


def require_caffes_format(file: BinaryIO, path: Path) -> None:
    """The library opens later formats too, whose pages we could not check."""
    start = file.read(_META.size).ljust(_META.size)
    if _META.unpack(start)[0] == _FORMAT_MARK:
        return
    if _LMDB_1_0_MARK in start:
        message = "is in the format of LMDB 1.0, which Caffe cannot open"
        hint = "write it again in the 0.9 format, with `lmdb.open(path, lib_version=0)`"
        raise InputError(message, path=path, hint=hint)
    raise InputError("not a readable LMDB: its data.mdb does not start as one does", path=path)


def leaf_sizes(file: BinaryIO, path: Path) -> Iterator[int]:
    """The number of records on each leaf page, in key order."""

    def meta_at(offset: int) -> tuple[bytes, int, int, int, int, int]:
        file.seek(offset)
        return _META.unpack(file.read(_META.size).ljust(_META.size))

    first = meta_at(0)
    _, page_size, depth, unseen, root, _ = max(first, meta_at(first[1]), key=lambda meta: meta[-1])
    file_size = os.fstat(file.fileno()).st_size
    pending = [(root, depth)] if depth else []
    while pending:
        number, height = pending.pop()
        file.seek(min(number * page_size, 2**62))
        page = file.read(page_size).ljust(_PAGE.size)
        stated, kind, end = _PAGE.unpack_from(page)
        is_sound = (stated, kind) == (number, _BRANCH if height > 1 else _LEAF)
        starts: tuple[int, ...] = ()
        if is_sound and _PAGE.size < end <= len(page):
            starts = struct.unpack_from(f"<{(end - _PAGE.size) // 2}H", page, _PAGE.size)
        if not starts or (height == 1 and not _records_fit(page, starts, file_size)):
            message = f"the LMDB is damaged at byte {number * page_size:,} of its data.mdb"
            raise InputError(message, path=path, hint="copy it again")
        if height == 1:
            unseen -= len(starts)
            yield len(starts)
            continue
        children = (int.from_bytes(page[at : at + _CHILD_BYTES], "little") for at in starts[::-1])
        pending += [(child, height - 1) for child in children]
    if unseen:
        message = "the LMDB is damaged: it does not hold as many records as it states"
        raise InputError(message, path=path, hint="copy it again")


def _records_fit(page: bytes, starts: tuple[int, ...], file_size: int) -> bool:
    try:
        for start in starts:
            size, kind, key_size = _RECORD.unpack_from(page, start)
            value_at = start + _RECORD.size + key_size
            if kind == _ON_OWN_PAGES:
                (first,) = _PAGE_NUMBER.unpack_from(page, value_at)
                if first * len(page) + _PAGE.size + size > file_size:
                    return False
            elif kind not in (_IN_PAGE, _DATABASE) or value_at + size > len(page):
                return False
    except struct.error:
        return False
    return True
