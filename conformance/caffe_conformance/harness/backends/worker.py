"""Serves one Python backend over the protocol."""

import faulthandler
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, NoReturn

from caffe_conformance.harness.backends import protocol
from caffe_conformance.harness.backends.calls import call, describe
from caffe_conformance.spec.contract import Unavailable
from caffe_conformance.spec.errors import InputError
from caffe_conformance.spec.text import encodable


def serve(create: Callable[[], object], spec: str) -> None:
    """Answer requests until they end. `create` makes the backend, and `spec` names it in errors."""
    requests, replies = _take_standard_streams()
    faulthandler.enable(all_threads=False)
    sys.breakpointhook = _no_debugger

    def send(message: protocol.Message) -> None:
        replies.write(protocol.to_line(message))
        replies.flush()

    try:
        backend = create()
        send(protocol.greeting(describe(backend, spec)))
    except (InputError, Unavailable) as error:
        key = "unavailable" if isinstance(error, Unavailable) else "error"
        send({"protocol": protocol.VERSION, key: encodable(str(error))})
        return
    for message in map(protocol.from_line, requests):
        number, request = message["id"], protocol.read_request(message)
        folder = Path(message["folder"]) if "folder" in message else None
        message.clear()  # its base64 is larger than the arrays
        try:
            reply = call(backend, request, folder)
        except SystemExit as leaving:
            _exit_at_once(leaving.code)
        if reply.stderr_tail:
            os.write(2, f"{reply.stderr_tail}\n".encode())
        del request  # Windows cannot delete a file that is still mapped
        send(protocol.reply_message(number, reply))


def _no_debugger(*_: object, **__: object) -> NoReturn:
    raise RuntimeError("breakpoint() has no terminal in a worker: run with --in-process")


def _exit_at_once(code: object) -> NoReturn:
    """As `sys.exit` does, but without waiting for the backend's threads."""
    if code is not None and not isinstance(code, int):
        os.write(2, f"{code}\n".encode(errors="backslashreplace"))
        code = 1
    os._exit((code or 0) & 0xFF)


def _take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Reserve the pipes for the protocol. The backend prints to stderr, even from C."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies
