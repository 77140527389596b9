"""rcssserver 19's game without its sockets. The same seed and the same commands give the same game."""

import random
from collections.abc import Sequence

import numpy as np

from playbook.commands import Body
from playbook.errors import PlaybookError
from playbook.kernels.maths import polar
from playbook.modes import LEFT, NEUTRAL, RIGHT, SHOOT_OUT, Mode, mode_name, sides_of
from playbook.params import Params
from playbook.senses import Call, Notice, Senses, TypeChange
from playbook.sim.actions import Actions
from playbook.sim.field import INDICES, Field, number_of, side_of
from playbook.sim.game import NOBODY, Game
from playbook.sim.physics import advance
from playbook.sim.player_types import Bench, draw_types
from playbook.sim.referee import STOPPAGES, Announcement, Referee
from playbook.sim.sensors import sense
from playbook.snapshot import PLAYERS, Flag, Snapshot

LASTING = int(Flag.STANDING | Flag.GOALIE | Flag.DISCARDED | Flag.YELLOW_CARD | Flag.RED_CARD)
TACKLING, FOULED = int(Flag.TACKLE | Flag.TACKLE_MISSED), int(Flag.FOULED)
UNFENCED = SHOOT_OUT | {Mode.BACK_PASS, Mode.CATCH_FAULT, Mode.FREE_KICK_FAULT, Mode.TIME_OVER}


def type_change(index: int, kind: int, side: int) -> TypeChange:
    """What the players of `side` are told when player `index` gets a new type."""
    ours = side_of(index) == side
    return TypeChange(ours, number_of(index), kind if ours else None)


class Simulator:
    """It starts before the kick-off, with all 22 players of type 0 beside the pitch.

    `state` is live: write to it to place things, and set a player's flags to 0 to take him away. Players are indexed
    0 to 21, left then right. `perfect` adds the truth to everybody's senses.
    """

    def __init__(self, params: Params | None = None, seed: int = 0, perfect: bool = False) -> None:
        self.game = game = Game(params=Params() if params is None else params)
        self.params, self.state, self.commands = game.params, game.state, game.commands
        self.senses: list[Senses] = list(game.senses)
        rng = random.Random(f"play {seed}")
        game.motion_dice.state, game.sensor_dice.state = rng.getrandbits(63), rng.getrandbits(63)
        draw_types(self.params, random.Random(f"types {seed}"))
        self.field = Field(game, rng)
        self.referee = Referee(self.field)
        self.actions = Actions(self.field, self.referee)
        self.bench = Bench(self.field)
        self.announcements: list[Announcement] = []  # the latest calls, with their times
        for index, player in enumerate(self.field.players):
            self.field.bench(index, Flag.STANDING | (Flag.GOALIE if number_of(index) == 1 else 0))
            self.field.refresh(player)
            player.body = 0.0 if side_of(index) == LEFT else 180.0
            player.view_width = self.params.visible_angle * 4.0 / 3.0
            fullstate = self.params.fullstate_l if side_of(index) == LEFT else self.params.fullstate_r
            self.senses[index].has_truth = perfect or fullstate
        self._informed = [senses.truth for senses in self.senses if senses.has_truth]
        self._truth = Snapshot()
        view = np.frombuffer(memoryview(game), Game.dtype)[0]
        self._bodies, self._flags = view["commands"]["body"], view["state"]["players"]["flags"]
        self._frozen = view["athletes"]["frozen"]
        self._command_bytes = np.frombuffer(memoryview(game.commands), np.uint8)  # type: ignore[arg-type]
        self._clock, self._starting = 0, False

    def step(self, order: Sequence[int] | None = None) -> list[Notice]:
        """Carry out and clear the commands, advance a step, and fill the senses. Returns the referee's calls.

        `order` is that in which the commands arrived. By default it is drawn.
        """
        state, field, referee = self.state, self.field, self.referee
        if state.time != self._clock:
            referee.follow_clock()
        self._lower_flags()
        self.actions.refused_moves.clear()
        if max(bodies := self._bodies.tolist()) >= Body.KICK:
            self.actions.carry_out(self._draw_order(bodies) if order is None else order)
        mode, came_from = state.mode, field.spot
        if mode == Mode.TIME_OVER:
            state.stoppage += 1
        else:
            self._move(mode)
            stopped = mode == Mode.BEFORE_KICK_OFF or mode in STOPPAGES
            moved_in = state.mode
            state.time, state.stoppage = (state.time, state.stoppage + 1) if stopped else (state.time + 1, 0)
            referee.review(came_from)
            if mode in STOPPAGES and state.mode != moved_in:
                state.time, state.stoppage = state.time + 1, 0
        if self._starting and state.mode == Mode.BEFORE_KICK_OFF:
            referee.kick_off()
        self._clock, self._starting = state.time, False
        self._command_bytes.fill(0)
        self._sense(stepped=True)
        return self._calls()

    def sense(self) -> None:
        """Refill the senses from the state as it stands, with a see for everybody."""
        self._sense(stepped=False)

    def kick_off(self) -> None:
        """Have the next step start the half."""
        self._starting = True

    def set_mode(self, mode: Mode, side: int = NEUTRAL) -> list[Notice]:
        """Switch at once, with the ball where it is. Returns the calls, which `step` does not repeat.

        As on the server, a restart clears the opponents from the ball. GOALIE_CATCH_BALL gives it to the goalie.
        """
        mode, field, referee = Mode(mode), self.field, self.referee
        if sides_of(mode) == (NEUTRAL,):
            side = NEUTRAL
        elif side not in (LEFT, RIGHT):
            raise PlaybookError(f"the mode {mode.name.lower()} needs a side")
        if mode == Mode.GOALIE_CATCH_BALL:
            goalie = next((i for i, player in field.present(side) if player.flags & Flag.GOALIE), INDICES[side][0])
            referee.announce(mode_name(mode, side))
            referee.award(Mode.FREE_KICK, side, field.spot)
            self.game.holder, field.athletes[goalie].moves = goalie, 0
        elif mode == Mode.DROP_BALL:
            referee.drop_ball()
        else:
            self.game.holder, referee.offside_spot = NOBODY, field.spot
            if mode == Mode.GOAL:
                referee.announce(f"{mode_name(mode, side)}_{self.state.score[side == RIGHT]}")
            referee.change_mode(mode, side)
        return self._calls()

    def change_type(self, index: int, kind: int) -> None:
        """Give a player a type and fresh legs, whatever the rules say (`bench.objection` knows them)."""
        if not 0 <= kind < self.params.player_types:
            raise PlaybookError(f"there is no player type {kind}: they go from 0 to {self.params.player_types - 1}")
        self.bench.substitute(index, kind)

    def _lower_flags(self) -> None:
        """A flag tells of the step that has just ended, but for those of a player who is still frozen."""
        if True not in self._frozen.tolist():
            self._flags &= LASTING
            return
        for player, athlete in zip(self.field.players, self.field.athletes, strict=True):
            player.flags &= LASTING | (athlete.tackle_expires and TACKLING) | (athlete.foul_expires and FOULED)

    def _draw_order(self, bodies: list[int]) -> list[int]:
        """Those who only run matter when somebody tackles."""
        order = [index for index in range(PLAYERS) if bodies[index] >= Body.KICK or Body.TACKLE in bodies]
        self.field.rng.shuffle(order)
        return order

    def _move(self, mode: int) -> None:
        advance(self.game, mode != Mode.BEFORE_KICK_OFF)
        if mode != Mode.BEFORE_KICK_OFF:
            self.field.collide()
            self._carry_ball()

    def _carry_ball(self) -> None:
        game, field = self.game, self.field
        if game.holder != NOBODY:
            goalie = field.players[game.holder]
            dx, dy = polar(field.kind(goalie).player_size + self.params.ball_size, goalie.body)
            field.ball.x, field.ball.y = goalie.x + dx, goalie.y + dy

    def _sense(self, stepped: bool) -> None:
        sense(self.game, stepped, self.state.mode not in UNFENCED)
        if self._informed:
            truth = memoryview(self.truth()).cast("B")
            for copy in self._informed:
                memoryview(copy).cast("B")[:] = truth

    def truth(self) -> Snapshot:
        """The state as fullstate tells it: a held ball shows in the mode, and a freeze only while it lasts."""
        truth = self._truth
        memoryview(truth).cast("B")[:] = memoryview(self.state).cast("B")
        if self.game.holder != NOBODY:
            truth.mode = Mode.GOALIE_CATCH_BALL
        for index, flags in enumerate(self._flags.tolist()):
            if flags & (TACKLING | FOULED) and not self.field.athletes[index].frozen:
                truth.players[index].flags &= ~(TACKLING | FOULED)
        return truth

    def _calls(self) -> list[Notice]:
        self.announcements, self.referee.announcements = self.referee.announcements, []
        return [Call(announcement.text) for announcement in self.announcements]
