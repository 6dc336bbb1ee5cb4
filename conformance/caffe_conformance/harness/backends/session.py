"""A running backend, either in this process or isolated in a worker process."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from caffe_conformance.harness.backends.calls import call, describe, lacks_method
from caffe_conformance.harness.backends.registry import check_spec, load_backend, needs_process
from caffe_conformance.harness.backends.reply import Reply, ReplyStatus
from caffe_conformance.harness.backends.worker_session import WorkerSession
from caffe_conformance.harness.results import BackendInfo
from caffe_conformance.spec.contract import Request, Unavailable
from caffe_conformance.spec.entry_points import BUILT_IN
from caffe_conformance.spec.errors import InputError

TIMEOUT = 30.0
STARTUP_TIMEOUT = 60.0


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
            return lacks_method(self.info, request) or call(self.backend, request)
        except SystemExit as error:
            return Reply.without_answer(
                ReplyStatus.CRASH, f"the backend called exit({error.code!r})"
            )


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
    notify: Callable[[str], None] = lambda _: None,
) -> Iterator[dict[str, Opened]]:
    """Start the backends in parallel. A backend that fails to start does not stop the others."""
    for spec in specs:
        check_spec(spec)
    workers = {
        spec: WorkerSession(spec, timeout, startup_timeout, notify)
        for spec in specs
        if needs_process(spec) or not (in_process or spec in BUILT_IN)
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
