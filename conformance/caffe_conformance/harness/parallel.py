"""Sharing independent jobs between this process and forks of it, to use more than one core."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection
from operator import itemgetter
from typing import TypeVar

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")
_MOST_PROCESSES = 4
_LEAST_JOBS_EACH = 100


def process_count(jobs: int) -> int:
    """Forking is safe only with one thread, and not on macOS, whose libraries start their own."""
    can_fork = sys.platform == "linux" and hasattr(os, "fork") and threading.active_count() == 1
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
    with ExitStack() as stack:
        receivers = [stack.enter_context(_fork(work, share)) for share in shares[1:]]

        def results() -> Iterator[_Result]:
            yield from map(work, shares[0])
            for receiver, share in zip(receivers, shares[1:], strict=True):
                try:
                    yield from receiver.recv()
                except EOFError:  # the fork failed, and the cause will show here
                    yield from map(work, share)

        yield results()


@contextmanager
def _fork(work: Callable[[_Job], object], share: Sequence[_Job]) -> Iterator[Connection]:
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)

    def send_results() -> None:
        receiver.close()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)
        with suppress(Exception):
            sender.send([work(job) for job in share])

    child = context.Process(target=send_results)
    with sender:
        child.start()
    try:
        with receiver:
            yield receiver
    finally:
        child.kill()
        child.join()
