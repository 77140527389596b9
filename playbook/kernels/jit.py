"""`@kernel` and `@routine`: numba functions whose one signature comes from their annotations."""

import functools
import inspect
import operator
import weakref
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast, get_args, get_origin

import numba
import numpy as np
from numba.core import ir, rewrites
from numba.core.registry import CPUDispatcher
from numba.extending import typeof_impl

from playbook.kernels.cache import ContentCache, content_digest
from playbook.kernels.unboxing import checked_records
from playbook.records import Record

Floats: TypeAlias = np.ndarray[tuple[int], np.dtype[np.float64]]
Table: TypeAlias = np.ndarray[tuple[int, int], np.dtype[np.float64]]
Ints: TypeAlias = np.ndarray[tuple[int], np.dtype[np.int64]]
Bytes: TypeAlias = np.ndarray[tuple[int], np.dtype[np.uint8]]
Function = TypeVar("Function", bound=Callable[..., Any])

_SCALARS = {float: numba.float64, complex: numba.complex128, int: numba.int64, bool: numba.boolean, None: numba.none}
_kernels: "weakref.WeakValueDictionary[int, Kernel]" = weakref.WeakValueDictionary()


@functools.cache
def _numba_type(annotation: Any) -> Any:
    if annotation in _SCALARS:
        return _SCALARS[annotation]
    if get_origin(annotation) is tuple:
        return numba.types.Tuple([_numba_type(item) for item in get_args(annotation)])
    if get_origin(annotation) is np.ndarray:
        shape, dtype = get_args(annotation)
        (element,) = get_args(dtype)
        return numba.types.Array(numba.from_dtype(np.dtype(element)), len(get_args(shape)), "C")
    if isinstance(annotation, type) and issubclass(annotation, Record):
        return numba.from_dtype(annotation.dtype)
    raise TypeError(
        f"a kernel takes float, complex, int, bool, Floats, Table, Ints, Bytes or a Record, not {annotation}"
    )


typeof_impl.register(Record)(lambda value, _: _numba_type(value.__class__))


@rewrites.register_rewrite("after-inference")
class _ViewField(rewrites.Rewrite):  # type: ignore[misc]
    """numba takes every `x.view` for the array method, so a record's field of that name is read as `x["view"]`."""

    def match(self, _: Any, block: Any, types: Any, __: Any) -> bool:
        self.block = block
        reads = (read for read in block.find_exprs("getattr") if read.attr == "view")
        self.reads = [read for read in reads if isinstance(types[read.value.name], numba.types.Record)]
        return bool(self.reads)

    def apply(self) -> Any:
        for statement in self.block.find_insts(ir.Assign):
            if any(statement.value is read for read in self.reads):
                statement.value = ir.Expr.static_getitem(statement.value.value, "view", None, statement.loc)
        return self.block


class Kernel(CPUDispatcher):  # type: ignore[misc]
    """Compiles its one signature at first need, so no argument can set off a second compilation in a match."""

    def __init__(self, function: Any, from_python: bool) -> None:
        parameters = inspect.signature(function).parameters.values()
        if "return" not in function.__annotations__ or any(
            p.annotation is p.empty or p.default is not p.empty for p in parameters
        ):
            raise TypeError(f"kernel {function.__name__}: annotate every parameter and the result; use no defaults")
        options = {"nopython": True, "error_model": "numpy", "no_cfunc_wrapper": True}
        super().__init__(function, {}, {**options, "no_cpython_wrapper": not from_python})
        self.from_python = from_python
        self._compile_usually, self._compiler.compile = self._compiler.compile, self._compile_afresh

    @functools.cached_property
    def declared(self) -> Any:
        annotations = inspect.get_annotations(self.py_func, eval_str=True)
        return _numba_type(annotations.pop("return"))(*map(_numba_type, annotations.values()))

    @functools.cached_property
    def records(self) -> dict[Any, list[str]]:
        """The names of its parameters' record classes, by layout."""
        names: dict[Any, list[str]] = {}
        for annotation in inspect.get_annotations(self.py_func, eval_str=True).values():
            for kind in annotation, *get_args(annotation):  # a tuple may hold records too
                if isinstance(kind, type(Record)):
                    names.setdefault(_numba_type(kind), []).append(kind.__name__)
        return names

    @functools.cached_property
    def digest(self) -> str:
        return content_digest(self.py_func, str(self.declared), self.targetoptions, list(self.records.values()))

    @functools.cached_property
    def store(self) -> ContentCache:
        # The digest goes into the symbol's name, since two teams in one process may both have an `agent.value`.
        self.py_func.__qualname__ = f"{self.__name__}_{self.digest}"
        self.py_func.__module__ = __name__
        return ContentCache(self.py_func.__qualname__, self.targetctx.codegen().magic_tuple())

    def prepare(self) -> None:
        if self._can_compile:
            self._cache = self.store
            self.compile(self.declared)
            self.disable_compile()

    def _compile_afresh(self, args: Any, return_type: Any) -> Any:
        with checked_records(self.records):
            return self._compile_usually(args, return_type)

    @functools.cached_property
    def entry(self) -> Callable[..., Any]:
        """What a call from Python runs. Only arrays need the dispatcher, which checks their element type and layout."""
        self.prepare()
        if any(isinstance(kind, numba.types.Array) for kind in self.declared.args):
            return functools.partial(CPUDispatcher.__call__, self)
        return cast(Callable[..., Any], self.overloads[self.declared.args].entry_point)

    __call__: Any = property(operator.attrgetter("entry"))

    def get_call_template(self, args: Any, kws: Any) -> Any:
        self.prepare()
        return super().get_call_template(args, kws)

    def _compile_for_args(self, *args: Any, **kws: Any) -> Any:
        self.prepare()
        return self


class Routine(Kernel):
    def __call__(self, *args: Any) -> Any:
        """A call from Python, as in a test, runs the function uncompiled."""
        return self.py_func(*args)


def kernel(function: Function) -> Function:
    """Compile a function with numba, for calls from Python and from other kernels. The machine code is cached.

    Its arguments go by position.
    """
    compiled = Kernel(function, from_python=True)
    _kernels[id(compiled)] = compiled
    return cast(Function, compiled)


def routine(function: Function) -> Function:
    """Like `kernel`, for a function that only kernels call. It is quicker to compile and costs nothing to load."""
    return cast(Function, Routine(function, from_python=False))


def known_kernels() -> list[Kernel]:
    """The kernels of every module imported so far."""
    return list(_kernels.values())
