import pytest

SHAPE = {  # for the ball on the centre spot
    2: (-20, -6), 3: (-20, 6), 4: (-19, -17), 5: (-19, 17), 6: (-11, 0),
    7: (-6, -10), 8: (-6, 10), 9: (4, -22), 10: (4, 22), 11: (8, 5),
}  # fmt: skip


@pytest.fixture
def eleven_a_side(scenario):
    """A scenario with two whole teams, moved up the pitch by `shift`. Those that the test places override them."""

    def make(*, shift=0, ours=None, theirs=None, **arguments):
        all_ours = {1: (-50, 0)} | {number: (x + shift, y) for number, (x, y) in SHAPE.items()}
        all_theirs = {1: (50, 0)} | {number: (shift - x, -y) for number, (x, y) in SHAPE.items()}
        return scenario(ours=all_ours | (ours or {}), theirs=all_theirs | (theirs or {}), **arguments)

    return make
