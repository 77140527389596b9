"""A disk cache of machine code that is keyed on content, so it can neither go stale nor be lost to new file times."""

import contextlib
import enum
import hashlib
import os
import pickle
import sys
import tempfile
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numba
import numpy as np
import platformdirs
from numba.core import compiler, serialize
from numba.core.runtime import rtsys


def cache_folder() -> Path:
    return Path(os.environ.get("PLAYBOOK_CACHE") or platformdirs.user_cache_path("playbook2d") / "kernels")


def _names(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _names(constant)


def _describe(value: Any, names: list[str], seen: set[int]) -> object:
    """All that numba would compile in for `value`, in a function that mentions `names`."""
    if hasattr(value, "digest"):
        return value.digest
    if isinstance(value, types.CodeType):
        return value.co_code, value.co_names, _describe(value.co_consts, names, seen)
    if isinstance(value, np.ndarray):
        return str(value.dtype), value.shape, value.tobytes()
    if isinstance(value, tuple):
        return getattr(value, "_fields", ()), [_describe(item, names, seen) for item in value]
    if isinstance(value, frozenset):
        return sorted(map(repr, value))
    if isinstance(value, enum.EnumType):
        return [repr(member) for member in value.__members__.values()]  # type: ignore[var-annotated]
    if isinstance(value, int | float | str | bytes | np.generic | np.dtype | None):
        return repr(value)
    if id(value) not in seen:
        seen.add(id(value))
        if isinstance(value, types.ModuleType) and value.__name__ not in ("math", "numpy", "numba"):
            return [(name, _describe(vars(value)[name], names, seen)) for name in names if name in vars(value)]
        function = getattr(value, "py_func", value)
        if isinstance(function, types.FunctionType) and not function.__module__.startswith(("numpy", "numba")):
            return _describe_function(function, seen)
    return getattr(value, "__name__", type(value).__name__), getattr(value, "_fields", ())


def _describe_function(function: types.FunctionType, seen: set[int]) -> object:
    names = sorted(set(_names(function.__code__)))
    used = [function.__code__, *(function.__globals__[name] for name in names if name in function.__globals__)]
    used += [cell.cell_contents for cell in function.__closure__ or ()]
    return [_describe(value, names, seen) for value in used]


def content_digest(function: types.FunctionType, *details: object) -> str:
    """A hash of the function's code and of every constant and function that it uses, to any depth."""
    content = _describe_function(function, set()), details, numba.__version__, sys.implementation.cache_tag
    return hashlib.sha256(repr(content).encode()).hexdigest()[:20]


class ContentCache:
    """What a numba dispatcher asks of its cache, for one function whose name holds its digest."""

    def __init__(self, name: str, target: object) -> None:
        self.cache_path = cache_folder()
        self.path = self.cache_path / f"{name}-{hashlib.sha256(repr(target).encode()).hexdigest()[:8]}.nbc"

    def load_overload(self, signature: object, context: Any) -> object:
        rtsys.initialize(context)  # all that loading needs; numba's own `context.refresh()` takes half a second
        try:
            stored = pickle.loads(self.path.read_bytes())
        except (OSError, EOFError, pickle.UnpicklingError):
            return None
        return compiler.CompileResult._rebuild(context, *stored)

    def save_overload(self, signature: object, result: Any) -> None:
        if result.library.has_dynamic_globals:  # holds addresses of this process
            return
        with contextlib.suppress(OSError):  # an unwritable cache costs only time
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self.path.parent, delete=False) as file:
                file.write(serialize.dumps(result._reduce()))
            os.chmod(file.name, 0o644)
            os.replace(file.name, self.path)
