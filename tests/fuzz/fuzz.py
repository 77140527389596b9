"""Fuzz one parser with atheris (`pip install atheris`): python -m tests.fuzz.fuzz TARGET -max_total_time=60

Coverage guides it through Python. Kernels are compiled anew with bounds checks, so a stray index raises.
"""

import os
import sys
import tempfile
from pathlib import Path

import atheris
import platformdirs

os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ["PLAYBOOK_CACHE"] = str(platformdirs.user_cache_path("playbook2d") / "checked-kernels")


def main():
    from playbook.kernels.jit import Kernel
    from playbook.kernels.warm import warm_up
    from tests.fuzz.targets import TARGETS

    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
    target = TARGETS[sys.argv[1]]
    if sys.argv[1] == "datagrams":
        warm_up()
    for seed in target.seeds():
        target.parse(seed)
    # Only now, since numba cannot compile instrumented bytecode.
    for name, module in list(sys.modules.items()):
        if name.startswith(("playbook.", "agent.")):
            for value in list(vars(module).values()):
                if getattr(value, "__module__", None) == name and not isinstance(value, Kernel):
                    for function in vars(value).values() if isinstance(value, type) else [value]:
                        if hasattr(function, "__code__"):
                            atheris.instrument_func(function)
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(target.seeds()):
            (Path(corpus) / str(number)).write_bytes(seed)
        atheris.Setup([sys.argv[0], corpus, "-timeout=20", *sys.argv[2:]], target.parse)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
