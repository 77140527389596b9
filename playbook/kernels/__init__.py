"""The numba core: physics, races and estimation over records, arrays and scalars."""
