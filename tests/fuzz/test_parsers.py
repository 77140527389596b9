"""A quick, seeded round of damage to each parser's valid inputs. `fuzz.py` does the same at length."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz.targets import TARGETS

TOKENS = [b"(", b")", b"((", b'"', b" ", b"\n", b"\0", b"-", b"0", b"1e+308", b"nan", b"9" * 30, b"((b) 1 1)" * 70]
edits = st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(TOKENS) | st.binary(max_size=4))


@pytest.mark.parametrize("name", TARGETS)
def test_damaged_input_is_read_or_refused(name):
    target = TARGETS[name]

    @settings(derandomize=True, deadline=None, database=None, max_examples=80)
    @given(st.sampled_from(target.seeds()), st.lists(edits, max_size=6), st.just(1.0) | st.floats(0, 1))
    def check(data, changes, kept):
        for where, removed, inserted in changes:
            at = int(where * len(data))
            data = data[:at] + inserted + data[at + removed :]
        target.parse(data[: int(kept * len(data))])

    check()
