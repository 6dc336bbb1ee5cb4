"""Reading what a runtime's C code prints, which is often its only word on a refusal."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO


@contextmanager
def captured_prints(descriptor: int) -> Iterator[IO[bytes]]:
    sys.stdout.flush()
    sys.stderr.flush()
    with tempfile.TemporaryFile() as log:
        saved = os.dup(descriptor)
        os.dup2(log.fileno(), descriptor)
        try:
            yield log
        finally:
            os.dup2(saved, descriptor)
            os.close(saved)


def lines_of(log: IO[bytes]) -> list[str]:
    log.seek(0)
    return log.read().decode(errors="replace").splitlines()
