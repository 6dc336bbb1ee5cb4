"""Checking an LMDB's pages just before the library reads them.

The library aborts the whole process when it steps onto a page of zeros, which is what an
unfinished download or copy leaves.
"""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from caffe_conformance.support.errors import InputError

# Of the 64-bit format that Caffe writes: its mark, page size, depth, root page and transaction.
_META = struct.Struct("<16x8s16xI44x6xH32xQ8xQ")
_FORMAT_MARK = struct.pack("<II", 0xBEEFC0DE, 1)
_PAGE = struct.Struct("<Q2xHH2x")  # its number, its kind, and the end of its table of nodes
_BRANCH, _LEAF = 1, 2
_CHILD_BYTES = 6


def leaf_sizes(file: BinaryIO, path: Path) -> Iterator[int]:
    """The number of records on each leaf page, in key order. Nothing for another format."""

    def meta_at(offset: int) -> tuple[bytes, int, int, int, int]:
        file.seek(offset)
        return _META.unpack(file.read(_META.size).ljust(_META.size))

    first = meta_at(0)
    if first[0] != _FORMAT_MARK:
        return
    _, page_size, depth, root, _ = max(first, meta_at(first[1]), key=lambda meta: meta[-1])
    pending = [(root, depth)] if depth else []
    while pending:
        number, height = pending.pop()
        file.seek(min(number * page_size, 2**62))
        page = file.read(page_size if height > 1 else _PAGE.size).ljust(_PAGE.size)
        stated, kind, end = _PAGE.unpack_from(page)
        if (stated, kind) != (number, _BRANCH if height > 1 else _LEAF) or end > page_size:
            message = f"the LMDB is damaged at byte {number * page_size:,} of its data.mdb"
            raise InputError(message, path=path, hint="copy it again")
        nodes = range(_PAGE.size, end, 2)
        if height == 1:
            yield len(nodes)
            continue
        starts = (int.from_bytes(page[at : at + 2], "little") for at in reversed(nodes))
        children = (int.from_bytes(page[at : at + _CHILD_BYTES], "little") for at in starts)
        pending += [(child, height - 1) for child in children]
