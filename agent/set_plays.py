"""Choosing a set play from `agent/plays/`, and following how far it has got."""

import functools
import math
import random
from pathlib import Path
from typing import NamedTuple

import attrs

from agent.talk import PLAY, Talk
from playbook import AgentPart, Context, Mode, SetPlay, Vec, clamp, per_cycle, read_set_play
from playbook.core import lane
from playbook.pitch import HALF_LENGTH, HALF_WIDTH

FOLDER = Path(__file__).parent / "plays"
MOST_PLAYS = 200  # that the `PLAY` message can name
RESTARTS = {
    Mode.KICK_OFF: "kick_off",
    Mode.GOAL_KICK: "goal_kick",
    Mode.KICK_IN: "kick_in",
    Mode.CORNER_KICK: "corner_kick",
    Mode.FREE_KICK: "free_kick",
    Mode.INDIRECT_FREE_KICK: "free_kick",
}
NO_OFFSIDE = (Mode.KICK_IN, Mode.CORNER_KICK, Mode.GOAL_KICK)
PARTNER = {2: 3, 3: 2, 4: 5, 5: 4, 7: 8, 8: 7, 9: 10, 10: 9}  # who has a player's part on the other wing
READY, GO, OFF = range(3)  # what the taker calls


@functools.lru_cache(2 * MOST_PLAYS)
def _read(path: Path, _changed: int) -> SetPlay:
    return read_set_play(path)


def load_plays(patterns: tuple[str, ...]) -> list[SetPlay]:
    """The plays whose names fit, in an order that is the same for everybody."""
    paths: set[Path] = set()
    for pattern in patterns:
        if not (found := [path for path in FOLDER.glob("[!.]*.toml") if path.match(f"{pattern}.toml")]):
            raise ValueError(f"no play in {FOLDER} is called {pattern}")
        paths.update(found)
    if len(paths) > MOST_PLAYS:
        raise ValueError(f"a team has at most {MOST_PLAYS} plays")
    return [_read(path, path.stat().st_mtime_ns) for path in sorted(paths)]


@attrs.define
class Move:
    """A play as it is being carried out. Shirt numbers and places are those of the wing that it is on."""

    play: SetPlay
    mirrored: bool
    ball: Vec  # where the restart is taken
    since: int  # the step in which this stage began
    stage: int = 0  # the pass that is due
    call: int = READY

    def shirt(self, number: int) -> int:
        return PARTNER.get(number, number) if self.mirrored else number

    def _wing(self, point: Vec) -> Vec:
        return Vec(point.x, -point.y) if self.mirrored else point

    @property
    def passer(self) -> int:
        return self.shirt(self.play.passes[self.stage - 1].receiver if self.stage else self.play.taker)

    @property
    def receiver(self) -> int:
        return self.shirt(self.play.passes[self.stage].receiver)

    @property
    def target(self) -> Vec:
        return self._wing(self.play.passes[self.stage].target.at(self._wing(self.ball)))

    def place(self, number: int, passes: int = 0) -> Vec | None:
        """Where a player belongs once the runs for so many passes have begun."""
        number = self.shirt(number)
        spot = self.play.places.get(number)
        for stage, planned in enumerate(self.play.passes[:passes]):
            spot = planned.target if planned.receiver == number else planned.runs.get(number, spot)
            if planned.receiver == number and stage == self.stage:  # he has a ball to take first
                break
        if spot is None:
            return None
        x, y = self._wing(spot.at(self._wing(self.ball)))
        return Vec(clamp(x, -HALF_LENGTH, HALF_LENGTH), clamp(y, -HALF_WIDTH, HALF_WIDTH))


@attrs.define
class SetPlays(AgentPart):
    """Rehearsed restarts. Without any, the taker plays the best kick that he finds."""

    plays: tuple[str, ...] = ()  # names of files in agent/plays/, where * stands for any letters
    secret: int = 0  # change it, and whoever knows this code cannot tell which play comes
    least_chance: float = 0.7  # below this the restart is not played as written
    set_up: int = 55  # cycles after which a play that has not begun is dropped
    patience: int = 35  # and that each pass may take
    book: list[SetPlay] = attrs.field(init=False)
    move: Move | None = attrs.field(init=False, default=None)
    _restart: tuple[int, bool, int] | None = attrs.field(init=False, default=None)  # the last that had a play

    def __attrs_post_init__(self) -> None:
        self.book = load_plays(self.plays)

    def choose(self, ctx: Context, restart: str, ours: bool, ball: Vec, occasion: int) -> Move | None:
        """A weighted draw from what all of us know alike. Players who differ on which plays fit mostly still agree."""
        types = [round(kind.inertia_moment, 3) for kind in ctx.params.types[:4]]  # new in each match
        key = f"{self.secret} {types} {ctx.score} {occasion}"

        def draw(play: SetPlay) -> float:
            return math.log(1.0 - random.Random(f"{key} {play.name}").random()) / play.weight

        plays = [play for play in self.book if (play.restart, play.ours) == (restart, ours) and play.weight]
        play = max((play for play in plays if play.fits((ball.x, -abs(ball.y)), 1.5)), key=draw, default=None)
        mirrored = ours and random.Random(key).random() < 0.5 if restart == "kick_off" else ball.y > 0.0
        return None if play is None else Move(play, mirrored, ball, ctx.step)

    def kick_off(self, ctx: Context, ours: bool) -> Move | None:
        """The same before the whistle and after it."""
        return self.choose(ctx, "kick_off", ours, Vec(0.0, 0.0), (ctx.cycle + 2) // 1000)

    def at_restart(self, ctx: Context) -> Move | None:
        ours, this = ctx.mode_is_ours, (ctx.belief.mode, ctx.mode_is_ours, ctx.step - ctx.mode_age)
        if this != self._restart:
            self.move = None
            if ctx.mode is Mode.KICK_OFF:
                self.move = self.kick_off(ctx, ours)
            elif ctx.ball.known and ctx.mode_age < self.set_up:
                self.move = self.choose(ctx, RESTARTS[ctx.mode], ours, ctx.ball.pos, ctx.cycle - ctx.mode_age)
            if self.move is not None:
                self._restart = this
        if ours and (heard := ctx[Talk].play_call) and heard[0] == ctx.step:
            self._heed(ctx, *heard[1:])
            self._restart = this
        if (move := self.move) is None:
            return None
        if ctx.mode is not Mode.KICK_OFF and move.call == READY:
            move.ball = ctx.ball.pos
        if ours and not self._goes_on(ctx, move):
            self.move = None
        return self.move

    def _heed(self, ctx: Context, speaker: int, index: int, mirrored: int, call: int) -> None:
        """The taker's word counts. If two think that they take it, the lower number does."""
        move = self.move
        if index >= len(self.book) or (move is not None and move.passer == ctx.me.number < speaker):
            return
        play = self.book[index]
        if play.ours and play.restart == RESTARTS[ctx.mode]:
            if move is None or (move.play, move.mirrored) != (play, mirrored):
                move = self.move = Move(play, bool(mirrored), ctx.ball.pos, ctx.step)
            if call != move.call:
                move.call, move.since = call, ctx.step

    def in_play(self, ctx: Context) -> Move | None:
        move = self.move
        if move is not None and move.play.ours:
            if move.call == READY:  # it has been taken, though I never heard the call
                move.call, move.since = GO, ctx.step
            receiver = ctx.ours[move.receiver]
            if receiver.can_kick or (ctx.last_touch is receiver and ctx.belief.last_touch_age < ctx.step - move.since):
                move.stage, move.since = move.stage + 1, ctx.step
            if move.stage < len(move.play.passes) and self._goes_on(ctx, move) and not self._broken(ctx, move):
                return move
        self.move = None
        return None

    def _goes_on(self, ctx: Context, move: Move) -> bool:
        tracks = ctx.belief.players
        if move.call == OFF or tracks[move.passer - 1].sent_off or tracks[move.receiver - 1].sent_off:
            return False
        if move.stage == 0 and (taker := ctx.ours[move.passer]).known and move.call == READY:
            return ctx.mode_age + max(0.0, taker.ball_distance - taker.error - 2.0) < self.set_up
        return ctx.mode_age < self.set_up if move.call == READY else ctx.step - move.since < self.patience

    def _broken(self, ctx: Context, move: Move) -> bool:
        first, called = ctx.first_ours, ctx[Talk].pass_to(ctx)
        if first is None or not ctx.we_have_ball or (first.can_kick and first.number != move.passer):
            return True
        return called is not None and called[0] not in (move.passer, move.receiver)

    def say(self, ctx: Context, move: Move, call: int) -> None:
        """The taker's call."""
        if call != move.call:
            move.call, move.since = call, ctx.step
        if not ctx.act.speech:
            ctx.act.say(PLAY.encode(self.book.index(move.play), move.mirrored, call))


@per_cycle
def current_move(ctx: Context) -> Move | None:
    plays = ctx[SetPlays]
    if not plays.book or not (ctx.mode in RESTARTS or ctx.mode is Mode.PLAY_ON):
        return None
    move = plays.in_play(ctx) if ctx.mode is Mode.PLAY_ON else plays.at_restart(ctx)
    if move is not None and ctx.draw:
        _draw(ctx, move)
    return move


class Outlook(NamedTuple):
    speed: float = 0.0
    chance: float = 0.0  # that no opponent cuts the pass
    early: float = 0.0  # cycles by which the ball would be there before the receiver


@per_cycle
def outlook(ctx: Context) -> Outlook:
    """Of the pass that is due, kicked now. A ball for a runner arrives more slowly than one to feet."""
    move = current_move(ctx)
    if move is None or not (receiver := ctx.ours[move.receiver]).known:
        return Outlook()
    if receiver.pos.x > ctx.offside_line and ctx.mode not in NO_OFFSIDE:
        return Outlook()
    ball, target, decay = ctx.ball.pos, move.target, ctx.params.ball_decay
    distance, run = ball.distance(target), max(0.0, receiver.pos.distance(target) - 0.8)
    speed = min((1.1 if run > 2.0 else 1.6) + (1.0 - decay) * distance, 2.7)
    cycles = next((n for n in range(1, 30) if speed * (1.0 - decay**n) / (1.0 - decay) >= distance), 30)
    chance = lane(ctx.belief, *ball, *target, speed, 0.3) if cycles < 30 else 0.0
    return Outlook(speed, chance, run / (0.85 * ctx.belief.runners[receiver.index].speed) - cycles)


def _draw(ctx: Context, move: Move) -> None:
    ctx.draw.label(move.ball.towards((0.0, 0.1), 4.0), move.play.name, "gold")
    for number in range(1, 12):
        start, end = move.place(number), move.place(number, move.stage + 1)
        if start is not None:
            ctx.draw.circle(start, 1.0, "gold")
        if start is not None and end is not None and start != end:
            ctx.draw.line(start, end, "white")
    if move.play.ours:
        ctx.draw.line(ctx.ball.pos, move.target, "gold")


def planned_kick_off_place(ctx: Context, ours: bool) -> Vec | None:
    plays = ctx[SetPlays]
    if not plays.book or (move := plays.kick_off(ctx, ours)) is None:
        return None
    return Vec(-1.5, 0.0) if move.passer == ctx.me.number else move.place(ctx.me.number)
