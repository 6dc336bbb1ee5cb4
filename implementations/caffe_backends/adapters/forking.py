"""Running a call in a copy of this process, for a library that can damage its own memory.

Otherwise one net's stray write kills a later net, and the report blames the wrong case.
"""

import faulthandler
import multiprocessing
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeVar

_Result = TypeVar("_Result")


def in_a_fork(call: Callable[[], _Result]) -> _Result:
    """Returns, raises or dies as `call` does."""
    if not hasattr(os, "fork"):  # Windows: the worker is the only isolation
        return call()
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_report, args=(call, sender))
    with sender:
        child.start()
    outcomes: list[_Result | Exception] = []
    with receiver, suppress(EOFError):  # a child that died sent nothing
        outcomes.append(receiver.recv())
    child.join()
    if child.exitcode and child.exitcode < 0:
        faulthandler.disable()  # the child has printed the stack that matters
        os.kill(os.getpid(), -child.exitcode)
    if not outcomes:
        sys.exit(child.exitcode)
    if isinstance(outcome := outcomes[0], Exception):
        raise outcome
    return outcome


def _report(call: Callable[[], object], sender: Connection) -> None:
    try:
        sender.send(call())
    except Exception as error:  # noqa: BLE001 - the parent raises it again
        sender.send(error)
