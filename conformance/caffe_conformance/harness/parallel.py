"""Running calls in forks of this process, to use more cores or to keep its memory safe."""

import faulthandler
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from operator import itemgetter
from typing import TypeVar

from caffe_conformance.spec.progress import DRAWING_THREAD

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")
_MOST_PROCESSES = 4
_LEAST_JOBS_EACH = 100


def process_count(jobs: int) -> int:
    """Forking is safe only with one thread, and not on macOS, whose libraries start their own."""
    threads = sum(each.name != DRAWING_THREAD for each in threading.enumerate())
    can_fork = sys.platform == "linux" and hasattr(os, "fork") and threads == 1
    cores = len(os.sched_getaffinity(0)) if can_fork and hasattr(os, "sched_getaffinity") else 1
    return max(1, min(cores, _MOST_PROCESSES, jobs // _LEAST_JOBS_EACH))


def map_on_cores(work: Callable[[_Job], _Result], jobs: Sequence[_Job]) -> list[_Result]:
    """`list(map(work, jobs))`, for work that has no effect but its result."""

    def numbered(index: int) -> tuple[int, _Result]:
        return index, work(jobs[index])

    with map_in_forks(numbered, range(len(jobs)), process_count(len(jobs))) as results:
        return [result for _, result in sorted(results, key=itemgetter(0))]


@contextmanager
def map_in_forks(
    work: Callable[[_Job], _Result], jobs: Sequence[_Job], processes: int
) -> Iterator[Iterator[_Result]]:
    """Yields the results in no fixed order. This process does its share as they are read."""
    shares = [jobs[first::processes] for first in range(processes)]

    def results_of(share: Sequence[_Job]) -> list[_Result]:
        return list(map(work, share))

    with ExitStack() as stack:
        receivers = [stack.enter_context(_fork(partial(results_of, s)))[1] for s in shares[1:]]

        def results() -> Iterator[_Result]:
            yield from map(work, shares[0])
            for receiver, share in zip(receivers, shares[1:], strict=True):
                done = None
                with suppress(Exception):  # not every exception can be unpickled
                    done = receiver.recv()
                # If the fork failed, the cause will show here.
                yield from done if isinstance(done, list) else map(work, share)

        yield results()


def in_a_fork(call: Callable[[], _Result]) -> _Result:
    """Returns, raises or dies as `call` does, for a library that can damage its own memory.

    Otherwise one net's stray write kills a later net, and the report blames the wrong case.
    """
    if not hasattr(os, "fork"):  # Windows: the worker is the only isolation
        return call()
    outcomes: list[_Result | Exception] = []
    with _fork(call) as (child, receiver):
        with suppress(EOFError):  # a child that died sent nothing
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


@contextmanager
def _fork(call: Callable[[], object]) -> Iterator[tuple[BaseProcess, Connection]]:
    """The fork sends the call's result, or its exception."""
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def report() -> None:
        receiver.close()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)
        try:
            sender.send(call())
        except Exception as error:  # noqa: BLE001 - the parent raises it again
            sender.send(error)

    child = context.Process(target=report)
    with sender:
        child.start()
    try:
        with receiver:
            yield child, receiver
    finally:
        child.kill()
        child.join()
