"""A process that works beside the match, so that nothing it does can delay a player."""

import contextlib
import gc
import multiprocessing
import signal
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection

STOP_WAIT = 3.0  # seconds


@contextlib.contextmanager
def sidecar(work: Callable[[Connection], None]) -> Iterator[None]:
    """Run `work(line)` in a fork. The line becomes readable when the block has ended, or this process has died.

    After a block that ended well we wait for the work to return. After an exception it is stopped.
    """
    context = multiprocessing.get_context("fork")
    line, ours = context.Pipe(duplex=False)

    def run() -> None:
        ours.close()
        gc.enable()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with contextlib.suppress(KeyboardInterrupt):
            work(line)

    process = context.Process(target=run)
    process.start()
    try:
        yield
        ours.send_bytes(b"done")
        with contextlib.suppress(KeyboardInterrupt):
            process.join()
    finally:
        process.terminate()
        process.join(STOP_WAIT)
        process.kill()
        ours.close()
        line.close()
