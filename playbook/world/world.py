"""The read-only view of a belief. We attack towards +x; units are metres, cycles and degrees."""

from collections.abc import Iterator

from playbook.geometry import Point, Vec
from playbook.kernels.belief import BallTrack, Belief, Track
from playbook.modes import Mode
from playbook.params import Params
from playbook.senses import OURS
from playbook.snapshot import TEAM_SIZE

_MODES = tuple(Mode)
_new = tuple.__new__


class Moving:
    """What the ball and the players have in common. The object is live: it shows the current cycle."""

    __slots__ = ("_track",)
    _track: BallTrack | Track

    @property
    def known(self) -> bool:
        """False when there is no position to go by; `pos` is then meaningless."""
        return self._track.known

    @property
    def pos(self) -> Vec:
        track = self._track
        return _new(Vec, (track.x, track.y))

    @property
    def vel(self) -> Vec:
        track = self._track
        return _new(Vec, (track.vx, track.vy))

    @property
    def age(self) -> int:
        """Cycles since it was last seen or heard of."""
        return self._track.age

    @property
    def error(self) -> float:
        """One standard deviation of `pos`."""
        return self._track.error


class BallView(Moving):
    __slots__ = ("_belief",)

    def __init__(self, belief: Belief) -> None:
        self._track, self._belief = belief.ball, belief

    def after(self, cycles: float) -> Vec:
        """Where it will be if nobody touches it."""
        track, decay = self._track, self._belief.params.ball_decay
        travel = (1.0 - decay**cycles) / (1.0 - decay)
        return _new(Vec, (track.x + track.vx * travel, track.y + track.vy * travel))


class PlayerView(Moving):
    __slots__ = ("index", "is_ours", "number")
    _track: Track

    def __init__(self, track: Track, index: int) -> None:
        self._track = track
        self.index = index  # into `Belief.players`, for kernels
        self.number = index % TEAM_SIZE + 1
        self.is_ours = index < TEAM_SIZE

    def __repr__(self) -> str:
        return f"{'ours' if self.is_ours else 'theirs'}[{self.number}]"

    @property
    def body(self) -> float:
        return self._track.body

    @property
    def is_goalie(self) -> bool:
        return self._track.goalie

    @property
    def stamina(self) -> float:
        """Known for oneself; taken to be full for the others."""
        return self._track.stamina

    @property
    def frozen(self) -> int:
        """Cycles until he can act again after a tackle or a foul."""
        return self._track.frozen

    @property
    def can_kick(self) -> bool:
        return self._track.can_kick

    @property
    def ball_distance(self) -> float:
        return self._track.ball_distance

    @property
    def intercept(self) -> float:
        """Cycles until he can play the ball."""
        return self._track.intercept


class Squad:
    """One team. Index it by shirt number; iterating gives the players whose positions are known."""

    __slots__ = ("_players",)

    def __init__(self, players: list[PlayerView]) -> None:
        self._players = {player.number: player for player in players}

    def __getitem__(self, number: int) -> PlayerView:
        return self._players[number]

    def __iter__(self) -> Iterator[PlayerView]:
        return (player for player in self._players.values() if player._track.known)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __contains__(self, number: int) -> bool:
        return number in self._players and self._players[number].known

    @property
    def goalie(self) -> PlayerView | None:
        return next((player for player in self if player.is_goalie), None)

    def nearest(self, point: Point) -> PlayerView | None:
        return min(self, key=lambda player: player.pos.distance(point), default=None)


class World:
    """What one player believes now."""

    def __init__(self, belief: Belief) -> None:
        self.belief = belief  # to hand to kernels
        self.params: Params = belief.params
        self.players = [PlayerView(track, index) for index, track in enumerate(belief.players)]  # all 22
        self.me = self.players[belief.me]  # a `PlayerView`
        self.ours = Squad(self.players[:TEAM_SIZE])  # a `Squad`, with `me` in it
        self.theirs = Squad(self.players[TEAM_SIZE:])  # a `Squad`
        self.ball = BallView(belief)  # a `BallView`

    def _player(self, index: int) -> PlayerView | None:
        return self.players[index] if index >= 0 else None

    @property
    def cycle(self) -> int:
        """The match clock, which stands still during stoppages."""
        return self.belief.cycle

    @property
    def step(self) -> int:
        """A count of steps that never stands still."""
        return self.belief.step

    @property
    def mode(self) -> Mode:
        return _MODES[self.belief.mode]

    @property
    def mode_is_ours(self) -> bool:
        """We take this restart, scored this goal, or committed this offence."""
        return self.belief.mode_side == OURS

    @property
    def mode_age(self) -> int:
        return self.belief.mode_age

    @property
    def score(self) -> tuple[int, int]:
        """Our goals and theirs."""
        return self.belief.our_score, self.belief.their_score

    @property
    def offside_line(self) -> float:
        """The x beyond which our players are offside."""
        return self.belief.offside_line

    @property
    def their_offside_line(self) -> float:
        return self.belief.their_offside_line

    @property
    def opponent_distance(self) -> float:
        """Metres from me to the nearest opponent."""
        return self.belief.opponent_distance

    @property
    def we_have_ball(self) -> bool:
        """One of us has the ball or will be first to it."""
        return self.belief.we_have_ball

    @property
    def first_ours(self) -> PlayerView | None:
        """Our quickest player to the ball, who may be me."""
        return self._player(self.belief.first_ours)

    @property
    def first_mate(self) -> PlayerView | None:
        """The quickest of my team-mates to the ball."""
        return self._player(self.belief.first_mate)

    @property
    def first_theirs(self) -> PlayerView | None:
        return self._player(self.belief.first_theirs)

    @property
    def last_touch(self) -> PlayerView | None:
        return self._player(self.belief.last_touch)
