"""Getting all kernels ready before play."""

from playbook.kernels.jit import known_kernels


def compile_missing() -> None:
    """Compile the kernels of every imported module that are not cached, under a progress bar."""
    missing = [kernel for kernel in known_kernels() if not kernel.store.path.exists()]
    if missing:
        from rich.console import Console
        from rich.progress import track

        console = Console(stderr=True)
        console.print(f"Compiling {len(missing)} kernels. This happens once.", highlight=False)
        for kernel in track(missing, "Compiling", console=console, transient=True):
            kernel.prepare()


def warm_up() -> None:
    """Load the kernels of every imported module, compiling what is missing."""
    compile_missing()
    for kernel in known_kernels():
        kernel.prepare()
