"""A running backend, either in this process or isolated in a worker process."""

import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from caffe_conformance.harness import protocol
from caffe_conformance.harness.calls import call, describe
from caffe_conformance.harness.process import Process
from caffe_conformance.harness.registry import (
    BUILT_IN,
    check_spec,
    command_of,
    is_command,
    load_backend,
)
from caffe_conformance.harness.reply import Malformed, Reply, ReplyStatus, tail
from caffe_conformance.harness.results import BackendInfo
from caffe_conformance.harness.transcript import PRINT_LIMIT, ProcessFailure, Transcript
from caffe_conformance.spec.contract import Request, Suite, Unavailable, suite_of
from caffe_conformance.support.errors import InputError
from caffe_conformance.support.limits import MIB

TIMEOUT = 30.0
STARTUP_TIMEOUT = 60.0
STARTUP_ATTEMPTS = 3
BLOBS_LIMIT = 2048 * MIB
_STARTUP_LOG_LINES = 3


class Session(Protocol):
    @property
    def info(self) -> BackendInfo: ...

    def ask(self, request: Request) -> Reply: ...


# A backend's session, or why it has none.
Opened: TypeAlias = Session | Unavailable | InputError


@dataclass(frozen=True)
class LocalSession:
    """A backend in this process, so there is no time limit and a crash ends the run."""

    backend: object
    info: BackendInfo

    def ask(self, request: Request) -> Reply:
        try:
            return _lacks_method(self.info, request) or call(self.backend, request)
        except SystemExit as error:
            return Reply.without_answer(
                ReplyStatus.CRASH, f"the backend called exit({error.code!r})"
            )


class WorkerSession:
    """Starts a new process whenever the previous process has crashed or timed out."""

    info: BackendInfo

    def __init__(self, spec: str, timeout: float, startup_timeout: float) -> None:
        self._spec = spec
        self._timeout = timeout
        self._startup_timeout = startup_timeout
        self._process: Process | None = None
        self._asked = 0
        self._has_replied = False
        self._spawning = threading.Lock()
        self._interrupted = False
        self.given_up: str | None = None  # why, once it could not be restarted

    def start(self) -> None:
        self.info = self._start(final=(Unavailable,))[1]

    def ask(self, request: Request) -> Reply:
        if gap := _lacks_method(self.info, request):
            return gap
        if (process := self._listening_process()) is None:
            return Reply.without_answer(ReplyStatus.CRASH, f"not run: {self.given_up}")
        suite = suite_of(request)
        self._asked += 1
        line = protocol.to_line(protocol.request_message(self._asked, request))
        transcript = Transcript(self._asked, BLOBS_LIMIT if suite is Suite.LAYERS else PRINT_LIMIT)
        try:
            reply = protocol.read_reply(suite, process.exchange(line, transcript, self._timeout))
        except Malformed as error:
            reply = Reply.without_answer(ReplyStatus.ERROR, f"malformed reply: {error}")
        except ProcessFailure as failure:
            process.close()
            return Reply.without_answer(failure.status, self._cause(failure), transcript.printed)
        self._has_replied = True
        if reply.status is ReplyStatus.ERROR:
            return Reply.without_answer(reply.status, reply.message, transcript.printed)
        return reply

    def interrupt(self) -> None:
        """End the session from any thread. The thread that is asking gets KeyboardInterrupt."""
        with self._spawning:
            self._interrupted = True
            if self._process:
                self._process.kill()

    def close(self) -> None:
        if self._process:
            self._process.close(gracefully=True)

    def _listening_process(self) -> Process | None:
        if self._process and self._process.listening:
            return self._process
        self.close()
        if self.given_up is None:
            try:
                return self._start(final=())[0]
            except InputError as error:
                self.given_up = f"after {STARTUP_ATTEMPTS} tries, {error.message}"
        return None

    def _start(self, final: tuple[type[Exception], ...]) -> tuple[Process, BackendInfo]:
        """Try a few times, except after an exception in `final`."""
        for _ in range(STARTUP_ATTEMPTS):
            process = self._spawn()
            transcript = Transcript(None)
            try:
                message = process.exchange(b"", transcript, self._startup_timeout)
                if "error" not in message:
                    return process, protocol.read_greeting(self._spec, message)
                cause = str(message["error"]).removeprefix(f"cannot load backend `{self._spec}`: ")
            except final:
                raise
            except (Malformed, Unavailable) as error:
                cause = str(error)
            except ProcessFailure as failure:
                printed = tail(transcript.printed, _STARTUP_LOG_LINES)
                cause = f"{self._cause(failure)}\n{printed}".strip()
            process.close()
        raise InputError(f"backend `{self._spec}` would not start: {cause}")

    def _cause(self, failure: ProcessFailure) -> str:
        silent = failure.status is ReplyStatus.TIMEOUT and not self._has_replied
        hint = " (does it flush its output?)" if silent and is_command(self._spec) else ""
        return f"{failure}{hint}"

    def _spawn(self) -> Process:
        # -P keeps a stray `numpy.py` in this folder out of the worker; -u saves its last prints.
        worker = [sys.executable, "-P", "-u", "-m", "caffe_conformance.harness.worker"]
        spec = self._spec
        command = command_of(spec) if is_command(spec) else [*worker, spec, *sys.path]
        with self._spawning:
            if self._interrupted:
                raise KeyboardInterrupt
            self._process = Process(command)
            return self._process


def session_of(backend: object, spec: str | None = None) -> Session:
    kind = type(backend)
    return LocalSession(
        backend, describe(backend, spec or f"{kind.__module__}:{kind.__qualname__}")
    )


@contextmanager
def open_backend(
    spec: str,
    *,
    in_process: bool = False,
    timeout: float = TIMEOUT,
    startup_timeout: float = STARTUP_TIMEOUT,
) -> Iterator[Session]:
    """Raises Unavailable or InputError if the backend does not start."""
    with open_backends(
        [spec], in_process=in_process, timeout=timeout, startup_timeout=startup_timeout
    ) as opened:
        yield require(spec, opened[spec])


@contextmanager
def open_backends(
    specs: Sequence[str],
    *,
    in_process: bool = False,
    timeout: float = TIMEOUT,
    startup_timeout: float = STARTUP_TIMEOUT,
) -> Iterator[dict[str, Opened]]:
    """Start the backends in parallel. A backend that fails to start does not stop the others."""
    for spec in specs:
        check_spec(spec)
    workers = {
        spec: WorkerSession(spec, timeout, startup_timeout)
        for spec in specs
        if is_command(spec) or not (in_process or spec in BUILT_IN)
    }

    def start(spec: str) -> Opened:
        try:
            if spec not in workers:
                return session_of(load_backend(spec), spec)
            workers[spec].start()
        except (Unavailable, InputError) as error:
            return error
        return workers[spec]

    with ExitStack() as stack:
        for worker in workers.values():
            stack.callback(worker.close)
        with worker_threads(list(workers.values())) as pool:
            starting = {spec: pool.submit(start, spec) for spec in workers}
            yield {
                spec: starting[spec].result() if spec in workers else start(spec)
                for spec in dict.fromkeys(specs)
            }


def require(spec: str, opened: Opened) -> Session:
    if isinstance(opened, Unavailable):
        raise Unavailable(f"backend `{spec}` is not available: {opened}") from opened
    if isinstance(opened, InputError):
        raise opened
    return opened


@contextmanager
def worker_threads(workers: Sequence[WorkerSession]) -> Iterator[ThreadPoolExecutor]:
    """A thread for each worker. An exception in the block interrupts the workers."""
    with ThreadPoolExecutor(max(len(workers), 1)) as pool:
        try:
            yield pool
        except BaseException:
            for worker in workers:
                worker.interrupt()
            raise


def _lacks_method(info: BackendInfo, request: Request) -> Reply | None:
    suite = suite_of(request)
    if suite in info.suites:
        return None
    return Reply.without_answer(
        ReplyStatus.UNSUPPORTED, f"the backend has no `{suite.method}` method"
    )
