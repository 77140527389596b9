"""Handing a `Record` to a kernel.

numba's dispatcher fingerprints each argument, which with the cold caches of a match costs more than most kernels do. A
kernel has one signature, so it is entered directly and checks its records itself.
"""

import contextlib
import functools
from collections.abc import Iterator, Mapping
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, pythonapi

# How a Py_buffer begins: its memory, its owner and its size.
_BUFFER = ir.LiteralStructType([cgutils.voidptr_t, cgutils.voidptr_t, cgutils.intp_t])
_WRITABLE = cgutils.int32_t(1)


def _call(builder: Any, result: Any, name: str, *args: Any) -> Any:
    signature = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), args)


def _unbox_record(names: Mapping[Any, list[str]], kind: Any, record: Any, c: Any) -> Any:
    builder, api = c.builder, c.pyapi
    buffer = api.alloca_buffer()
    failed = _call(builder, cgutils.int32_t, "PyObject_GetBuffer", record, buffer, _WRITABLE)
    with builder.if_then(cgutils.is_null(builder, failed), likely=True):
        api.release_buffer(buffer)  # the caller keeps the record alive
    head = builder.load(builder.bitcast(buffer, _BUFFER.as_pointer()))
    name, stranger = _call(builder, api.pyobj, "PyType_GetName", api.get_type(record)), cgutils.true_bit
    for expected in names[kind]:
        text = c.context.insert_const_string(builder.module, expected)
        order = _call(builder, cgutils.int32_t, "strcmp", api.string_as_string(name), text)
        stranger = builder.and_(stranger, cgutils.is_not_null(builder, order))
    api.decref(name)
    wrong = builder.or_(stranger, builder.icmp_signed("!=", builder.extract_value(head, 2), cgutils.intp_t(kind.size)))
    with builder.if_then(wrong, likely=False):
        api.err_set_string("PyExc_TypeError", f"the kernel was given something else in place of its {names[kind][0]}")
    memory = builder.bitcast(builder.extract_value(head, 0), c.context.get_value_type(kind))
    return pythonapi.NativeValue(memory, is_error=wrong)


@contextlib.contextmanager
def checked_records(names: Mapping[Any, list[str]]) -> Iterator[None]:
    """What is compiled meanwhile takes a record's memory straight from it. `names` are the classes of each layout."""
    from numba.core.boxing import unbox_record  # slow to import, and needed only to compile

    unboxers = pythonapi._unboxers.functions
    usual, unboxers[types.Record] = unboxers.get(types.Record, unbox_record), functools.partial(_unbox_record, names)
    try:
        yield
    finally:
        unboxers[types.Record] = usual
