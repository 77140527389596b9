"""Getting all kernels ready before play."""

import contextlib
import os
import threading

from playbook.kernels.jit import Kernel, known_kernels

FEW = 6  # kernels that are not worth starting processes for
MOST_WORKERS = 4  # the longest kernel takes a quarter of the whole
_inherited: list[Kernel] = []  # in a worker, which gets them by forking: a team's kernels cannot be imported by name


def _start_worker(kernels: list[Kernel]) -> None:
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    _inherited.extend(kernels)


def _compile_into_cache(index: int) -> None:
    with contextlib.suppress(Exception):  # the parent then compiles it too, and raises the error in full
        _inherited[index].prepare()


def compile_missing() -> None:
    """Compile the kernels of every imported module that are not cached, on several cores, under a progress bar."""
    kernels = known_kernels()
    missing = [index for index, kernel in enumerate(kernels) if not kernel.store.path.exists()]
    if not missing:
        return
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor, as_completed

    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    console.print(f"Compiling {len(missing)} kernels. This happens once.", highlight=False)
    if len(missing) > FEW and hasattr(os, "fork") and threading.active_count() == 1:
        workers = min(os.cpu_count() or 1, MOST_WORKERS)
        with ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _start_worker, (kernels,)) as pool:
            jobs = as_completed([pool.submit(_compile_into_cache, index) for index in missing])
            for _ in track(jobs, "Compiling", len(missing), console=console, transient=True):
                pass
    for index in track(missing, "Compiling", console=console, transient=True):
        kernels[index].prepare()


def warm_up() -> None:
    """Load the kernels of every imported module, compiling what is missing."""
    compile_missing()
    for kernel in known_kernels():
        kernel.prepare()
