"""Flat structures whose fields read the same from Python and from a kernel."""

import ctypes
import inspect
from typing import TYPE_CHECKING, Any, ClassVar, Self, get_args

import numpy as np

if TYPE_CHECKING:
    Chars = Any
else:
    Chars = bytes  # `Annotated[Chars, n]`: `bytes` up to the first NUL in Python, an array of n bytes in a kernel

_SCALARS: dict[Any, tuple[Any, str]] = {
    float: (ctypes.c_double, "f8"),
    int: (ctypes.c_int64, "i8"),
    bool: (ctypes.c_bool, "?"),
    bytes: (ctypes.c_char, "u1"),
}


def _layout(annotation: Any) -> tuple[Any, Any]:
    """The ctypes type and the numpy dtype of one field."""
    element, *shape = get_args(annotation) or (annotation,)
    while get_args(element):
        (element,) = get_args(element)
    ctype, dtype = _SCALARS.get(element) or (element, element.dtype)
    if shape and element is bool:
        dtype = "u1"  # numba has no nested arrays of booleans
    for length in reversed(shape):
        ctype = ctype * length
    return ctype, np.dtype((dtype, tuple(shape)))


class _RecordType(type(ctypes.Union)):  # type: ignore[misc]
    def __new__(mcs, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        return super().__new__(mcs, name, bases, {**namespace, "__slots__": ()})

    def __init__(cls: Any, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> None:
        super().__init__(name, bases, namespace)
        if namespace["__module__"] == __name__:
            return
        layouts = {field: _layout(kind) for field, kind in inspect.get_annotations(cls, eval_str=True).items()}
        fields = [(field, ctype) for field, (ctype, _) in layouts.items()]
        # A union round the structure has a one-letter buffer format, which is quick to take a view of.
        cls._anonymous_ = ("_all",)
        cls._fields_ = [("_all", type(name, (ctypes.Structure,), {"_fields_": fields}))]
        cls.dtype = np.dtype([(field, dtype) for field, (_, dtype) in layouts.items()], align=True)
        initial = np.zeros((), cls.dtype)
        for field, (ctype, dtype) in layouts.items():
            while issubclass(ctype, ctypes.Array):
                ctype = ctype._type_
            if field in namespace:
                initial[field] = namespace[field]
            elif issubclass(ctype, Record):
                initial[field] = np.frombuffer(ctype._initial, dtype.base)[0]
        cls._initial = initial.tobytes()


if TYPE_CHECKING:

    class _Storage:
        def __buffer__(self, flags: int) -> memoryview: ...
        @classmethod
        def from_buffer_copy(cls, source: Any, offset: int = 0) -> Self: ...
else:

    class _Storage(ctypes.Union, metaclass=_RecordType):
        pass


class Record(_Storage):
    """Subclass with annotated fields: `float`, `int`, `bool`, another record, or `Annotated[list[...], length]`.

    Fields start at their class value, or at zero. Reading a nested record gives a live view; assigning one copies it.
    Methods exist in Python only.
    """

    dtype: ClassVar[np.dtype[np.void]]
    _initial: ClassVar[bytes]

    def __init__(self, **values: Any) -> None:
        self.reset()
        for field, value in values.items():
            setattr(self, field, value)

    def reset(self) -> None:
        memoryview(self).cast("B")[:] = self._initial

    def copy(self) -> Self:
        return type(self).from_buffer_copy(self)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and bytes(self) == bytes(other)

    def __repr__(self) -> str:
        fields = ", ".join(f"{field}={getattr(self, field)!r}" for field in self.dtype.names or ())
        return f"{type(self).__name__}({fields})"
