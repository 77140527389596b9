"""Running jobs, here or on a Dask cluster.

Either way a thread hands each job to a runner: a process that lives from job to job, takes a crash or a hang with it,
and ends whatever it started as soon as its owner is gone, however that went.
"""

import atexit
import contextlib
import itertools
import os
import queue
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from multiprocessing.connection import Connection, Pipe
from typing import Any, Protocol, Self, TypeVar

import attrs

from playbook.errors import PlaybookError
from playbook.experiments.sides import engine_digest, python_command

GRACE = 5.0  # seconds that a runner gets to clean up


@attrs.frozen
class Outcome:
    record: dict[str, Any] = attrs.Factory(dict)  # plain JSON
    files: dict[str, bytes] = attrs.Factory(dict)  # by suffix
    failure: str = ""  # why it does not count


class Job(Protocol):
    @property
    def timeout(self) -> float: ...

    def run(self) -> Outcome: ...


AnyJob = TypeVar("AnyJob", bound=Job)


def serve_jobs() -> None:
    """A runner's life."""
    connection = Connection(int(sys.argv[1]))
    os.set_inheritable(connection.fileno(), False)
    jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()

    def listen() -> None:
        try:
            with contextlib.suppress(EOFError, OSError):
                while True:
                    jobs.put(connection.recv())
        finally:
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)

    def stop(*_: object) -> None:
        signal.signal(signal.SIGTERM, lambda *_: None)  # a second signal must not break into the cleaning up
        raise KeyboardInterrupt

    signal.signal(signal.SIGTERM, stop)
    with contextlib.suppress(KeyboardInterrupt, BrokenPipeError):
        threading.Thread(target=listen, daemon=True).start()
        while job := jobs.get():
            try:
                outcome = job.run()
            except Exception as error:
                outcome = Outcome(failure=str(error) if isinstance(error, PlaybookError) else traceback.format_exc())
            connection.send(outcome)


class _Runner:
    def __init__(self) -> None:
        self.connection, theirs = Pipe()
        with theirs:
            self.process = subprocess.Popen(
                [*python_command(__name__, "serve_jobs"), str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=sys.__stderr__,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
                env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
            )

    def run(self, job: Job) -> Outcome:
        try:
            self.connection.send(job)
            if self.connection.poll(job.timeout):
                outcome: Outcome = self.connection.recv()
                return outcome
            failure = f"not over after {job.timeout:g} s"
        except (EOFError, OSError):
            failure = f"its process crashed with status {self.process.wait()}"
        self.stop()
        return Outcome(failure=failure)

    def stop(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(GRACE)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()


_idle: list[_Runner] = []
_busy: set[_Runner] = set()
_lock = threading.Lock()


def run_job(job: Job, engine: str, stopping: threading.Event | None = None) -> Outcome:
    if engine != engine_digest():
        raise PlaybookError("a worker has another version of Playbook; install the same one on all")
    with _lock:
        if stopping is not None and stopping.is_set():
            return Outcome(failure="stopped")
        _idle[:] = [runner for runner in _idle if runner.process.poll() is None]
        _busy.add(runner := _idle.pop() if _idle else _Runner())
    try:
        return runner.run(job)
    finally:
        with _lock:
            _busy.discard(runner)
            _idle.append(runner)


@atexit.register
def _stop_idle() -> None:
    for runner in _idle:
        runner.stop()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Workers:
    """`with Workers(...) as workers:` runs on `count` cores, by default all, or on the cluster of a `scheduler`."""

    def __init__(self, count: int | None = None, scheduler: str | None = None) -> None:
        self._stack = contextlib.ExitStack()
        self._stopping: threading.Event | None = None
        self._executor: Executor
        if scheduler is None:
            self.count = count or usable_cores()
            self._executor = self._stack.enter_context(ThreadPoolExecutor(self.count))
            self._stopping = threading.Event()
            return
        try:
            from distributed import Client
        except ImportError:
            raise PlaybookError("--scheduler needs Dask: pip install 'playbook2d[cluster]'") from None
        try:
            client = self._stack.enter_context(Client(scheduler, timeout=10, set_as_default=False))
        except (OSError, ValueError) as error:
            raise PlaybookError(f"no Dask scheduler answers at {scheduler}: {error}") from None
        self.count = max(1, sum(client.nthreads().values()))
        self._executor = client.get_executor(pure=False)

    def run(self, jobs: Iterable[AnyJob]) -> Iterator[tuple[AnyJob, Outcome]]:
        """Each job with its outcome, as it ends. Dask runs the job of a lost worker again."""
        waiting = iter(jobs)
        running: dict[Future[Outcome], AnyJob] = {}
        ahead = self.count if self._stopping else 4 * self.count + 16  # a cluster may grow
        while True:
            for job in itertools.islice(waiting, ahead - len(running)):
                running[self._executor.submit(run_job, job, engine_digest(), self._stopping)] = job
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                try:
                    outcome = future.result()
                except PlaybookError:
                    raise
                except Exception as error:
                    raise PlaybookError(f"the workers failed: {error!r}") from error
                yield running.pop(future), outcome

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._stopping is not None:
            with _lock:
                self._stopping.set()
                busy = list(_busy)
            for runner in busy:
                runner.stop()
        self._stack.close()
