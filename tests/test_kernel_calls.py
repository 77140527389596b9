import numpy as np
import pytest

from playbook import Record, kernel
from playbook.kernels.jit import Floats


class Tally(Record):
    total: float


class Lookalike(Record):
    count: int


@kernel
def add(tally: Tally, amount: float) -> float:
    tally.total += amount
    return tally.total


@kernel
def add_first(tally: Tally, amounts: Floats) -> None:
    tally.total += amounts[0]


def test_a_kernel_changes_the_record_that_it_is_given():
    tally = Tally(total=1.0)
    add_first(tally, np.array([4.0]))
    assert add(tally, 2) == tally.total == 7.0


@pytest.mark.parametrize("wrong", [Lookalike(), None, 1.0, bytes(8), bytearray(8), Tally])
def test_anything_else_in_a_record_s_place_is_refused(wrong):
    with pytest.raises(TypeError, match="in place of its Tally"):
        add(wrong, 1.0)


def test_an_array_of_another_type_is_refused():
    with pytest.raises(TypeError):
        add_first(Tally(), np.array([4]))
