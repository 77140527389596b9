"""What happened in a game, told from its frames: passes, shots, turnovers, restarts and the referee's calls."""

import enum
import math
from typing import Any

import attrs
import numpy as np

from playbook.experiments.shots import is_shot, shot_quality
from playbook.experiments.touches import Touch, attempts, by_frame, side_of
from playbook.geometry import Vec
from playbook.modes import NEUTRAL, OFFENCES, RESTARTS, Mode
from playbook.pitch import HALF_LENGTH, PENALTY_AREA_X, PENALTY_AREA_Y
from playbook.protocol.logged_game import GameLog
from playbook.snapshot import TEAM_SIZE, Flag

PASS_SPEED = 1.6  # a lost ball was a pass if it left this fast,
PASS_DISTANCE = 5.0  # or ended this far from the kicker
RESTART_KEPT = 30  # cycles for which a team must hold the ball after its restart
THIRD = HALF_LENGTH / 3  # the middle third reaches this far either side of the halfway line
_FOULS = frozenset(mode for mode in OFFENCES if mode.name.startswith("FOUL"))


class Kind(enum.StrEnum):
    """With the outcomes of each."""

    GOAL = "goal"  # "", "own goal"
    SHOT = "shot"  # "goal", "saved", "blocked", "missed", "stopped"
    PASS = "pass"  # "complete", "intercepted", "out", "offside", "stopped"
    TURNOVER = "turnover"  # "intercepted", "tackled", "dispossessed", "out", "offside", "foul", "fault"
    THIRD_ENTRY = "third entry"  # a possession's first kick in the attacking third
    BOX_ENTRY = "box entry"
    TACKLE = "tackle"  # "hit", "missed"
    RESTART = "restart"  # "kept", "lost"
    FOUL = "foul"
    OFFSIDE = "offside"
    FAULT = "fault"  # a back pass, a free kick fault and the like
    CARD = "card"  # "yellow", "red"
    PLAYER_LOST = "player lost"  # left the pitch without a red card


@attrs.define
class Event:
    """Places are in the server's frame; times `side`, they are in the frame of the team concerned."""

    kind: Kind
    frame: int  # index into the log's frames
    time: int
    side: int  # who did it: the scorer's team, the offender, the team that lost the ball
    number: int  # 0 if no one player
    at: Vec
    outcome: str = ""
    detail: str = ""  # the kind of restart or fault; how the possession that led to a goal began
    to: Vec | None = None  # where a pass or shot ended
    receiver: int = 0
    quality: float = 0.0  # a shot's chance of a goal
    touched: int = -1  # for a pass, shot or turnover, the cycle of that player's last touch
    origin: int = 0  # for a shot or goal, the frame at which the possession began


@attrs.frozen(eq=False)
class Story:
    events: list[Event]  # in order of frame
    holder: np.ndarray[tuple[int], np.dtype[np.int8]]  # for each frame, the side in possession, or 0
    touches: dict[int, list[Touch]] = attrs.Factory(dict)  # under the frame that first shows them, in order

    def of(self, kind: Kind, side: int | None = None) -> list[Event]:
        return [event for event in self.events if event.kind == kind and side in (None, event.side)]


def _onsets(mask: Any) -> list[list[int]]:
    """(frame, player) wherever a mask over frames and players turns true."""
    return list((np.argwhere(mask[1:] & ~mask[:-1]) + np.array([1, 0])).tolist())


class _Teller:
    """Walks through the touches and changes of play mode. A tackle deflects the ball; a kick or catch wins it."""

    def __init__(self, log: GameLog) -> None:
        self.log, self.frames = log, log.frames
        self.events: list[Event] = []
        self.holder = np.zeros(len(log.frames), np.int8)
        self.side, self.since, self.began = NEUTRAL, 0, ""  # the running possession
        self.reached: set[Kind] = set()
        self.loose: Touch | None = None  # the touch whose outcome is open
        self.last: Touch | None = None
        self.carrier: Touch | None = None  # the last touch of the side in possession
        self.release: Event | None = None  # what became of it, if it was a pass or shot
        self.tackled = False
        self.restart: Event | None = None
        self.taken: int | None = None  # the time at which the open restart was taken

    def ball(self, frame: int) -> Vec:
        return Vec(*self.frames["ball"][frame].item()[:2])

    def time(self, frame: int) -> int:
        return int(self.frames["time"][frame])

    def add(self, kind: Kind, frame: int, side: int, player: int | None = None, **details: Any) -> Event:
        number = 0 if player is None else player % TEAM_SIZE + 1
        self.events.append(Event(kind, frame, self.time(frame), side, number, self.ball(frame), **details))
        if kind in (Kind.PASS, Kind.SHOT):
            self.events[-1].touched = self.time(frame)
        return self.events[-1]

    def settle_restart(self, frame: int, kept: bool) -> None:
        if self.restart is not None:
            held = self.taken is not None and self.time(frame) - self.taken >= RESTART_KEPT
            self.restart.outcome = "kept" if kept or held else "lost"
            self.restart = None

    def give(self, frame: int, side: int, began: str, cause: str = "") -> None:
        """End the running possession. With a `cause` it is a turnover, unless it ended in a shot."""
        shot = self.release is not None and self.release.kind == Kind.SHOT
        self.settle_restart(frame, kept=shot or side == self.side or not cause)
        if cause and side == -self.side and not shot:
            lost = self.add(Kind.TURNOVER, frame, self.side, self.carrier.player if self.carrier else None)
            lost.outcome, lost.touched = cause, self.time(self.carrier.frame) if self.carrier else -1
        self.holder[self.since : frame] = self.side
        if side != self.side:
            self.reached, self.carrier = set(), None
        self.side, self.since, self.began, self.release, self.tackled = side, frame, began, None, False

    def settle(self, frame: int, ending: str, taker: Touch | None = None) -> None:
        """Name the open touch, now that we know how it ended: "touched", "goal", "out", "offside" or "stopped"."""
        touch, self.loose = self.loose, None
        if touch is None or touch.how == "catch" or (taker and taker.player == touch.player):
            return
        side, end, after = touch.side, self.ball(frame), self.log.snapshot(touch.frame + 1)
        if taker and taker.side == side:
            if touch.how == "kick":
                receiver = taker.player % TEAM_SIZE + 1
                self.add(Kind.PASS, touch.frame, side, touch.player, outcome="complete", to=end, receiver=receiver)
            return
        if ending == "goal" and end.x * side < 0.0:
            return
        if ending == "goal" or is_shot(after, side, self.log.params):
            outcome = {"goal": "goal", "out": "missed"}.get(ending, "stopped")
            if taker:
                outcome = "saved" if after.players[taker.player].flags & Flag.GOALIE else "blocked"
            event = self.add(Kind.SHOT, touch.frame, side, touch.player, outcome=outcome, to=end, origin=self.since)
            event.quality = shot_quality(after, side, self.log.params)
        else:
            kicker = self.frames["players"][frame, touch.player]
            fast = math.hypot(after.ball.vx, after.ball.vy) >= PASS_SPEED * self.log.params.ball_decay
            far = math.hypot(kicker["x"] - end.x, kicker["y"] - end.y) >= PASS_DISTANCE
            if touch.how != "kick" or not (far or fast):
                return
            event = self.add(Kind.PASS, touch.frame, side, touch.player, to=end)
            event.outcome = "intercepted" if taker else ending
        if side == self.side:
            self.release = event

    def touched(self, touches: list[Touch]) -> None:
        """When both teams touch the ball at once, neither wins it."""
        touch = min(touches, key=lambda each: (each.how != "catch", each.side == self.side, each.how != "kick"))
        contested = touch.how != "catch" and any(other.side != touch.side for other in touches)
        ours = next((each for each in touches if each.side == self.side), None)
        self.settle(touch.frame, "touched", ours if contested and ours else touch)
        self.last = touch
        if self.restart is not None and self.taken is None:
            self.taken = self.time(touch.frame)
        if contested or touch.how == "tackle":
            self.tackled |= touch.side != self.side and touch.how == "tackle"
            self.loose = ours if contested else touch
            return
        if touch.side != self.side:
            cause = "intercepted" if self.release else "tackled" if self.tackled else "dispossessed"
            self.give(touch.frame, touch.side, "open play", cause)
        self.loose, self.carrier, self.release, self.tackled = touch, touch, None, False
        x, y = self.ball(touch.frame) * touch.side
        zones = (Kind.THIRD_ENTRY, x > THIRD), (Kind.BOX_ENTRY, x > PENALTY_AREA_X and abs(y) < PENALTY_AREA_Y)
        for kind, inside in zones:
            if inside and kind not in self.reached:
                self.reached.add(kind)
                self.add(kind, touch.frame, touch.side, touch.player)

    def whistled(self, frame: int, mode: Mode, side: int) -> None:
        before = max(frame - 1, 0)  # the referee has moved the ball by `frame`
        if mode == Mode.GOAL:
            self.settle(before, "goal")
            scorer = self.carrier if self.side == side else self.last
            own = scorer is not None and scorer.side != side
            goal = self.add(Kind.GOAL, frame, side, None if own or not scorer else scorer.player, origin=self.since)
            goal.outcome, goal.detail = "own goal" if own else "", self.began if self.side == side else "open play"
            goal.at = self.ball(before)
            self.give(frame, NEUTRAL, "", "" if self.side == side else "goal")
        elif mode in OFFENCES:
            kind = Kind.OFFSIDE if mode == Mode.OFFSIDE else Kind.FOUL if mode in _FOULS else Kind.FAULT
            self.settle(before, "offside" if kind == Kind.OFFSIDE else "stopped")
            tackler = self.last if kind == Kind.FOUL and self.last and self.last.side == side else None
            self.add(kind, frame, side, tackler.player if tackler else None, detail=mode.name.lower())
            self.give(frame, -side, "free_kick", kind.value)
        elif mode in RESTARTS:
            caught = self.last is not None and self.last.how == "catch" and mode == Mode.FREE_KICK
            name = "catch" if caught or mode == Mode.GOALIE_CATCH_BALL else mode.name.lower()
            out = mode in (Mode.KICK_IN, Mode.CORNER_KICK, Mode.GOAL_KICK)
            self.settle(before, "out" if out else "stopped")
            self.give(frame, side, name, "out" if out else "fault")
            self.restart, self.taken = self.add(Kind.RESTART, frame, side, detail=name), None
            self.last = None
        elif mode != Mode.PLAY_ON:
            self.settle(before, "stopped")
            self.give(frame, NEUTRAL, "")

    def tell(self) -> Story:
        frames, players = self.frames, self.frames["players"]
        flags, modes = players["flags"].copy(), frames["mode"].copy()
        tries = attempts(self.log)
        for tackle in (each for each in tries if each.how == "tackle"):
            self.add(Kind.TACKLE, tackle.frame, tackle.side, tackle.player, outcome="hit" if tackle.hit else "missed")
        touches = by_frame(tries)
        changes = set(np.flatnonzero(np.diff(modes * 3 + frames["mode_side"], prepend=-9)).tolist())
        for frame in sorted(changes | touches.keys()):
            if frame in touches:
                self.touched(touches[frame])
            if frame in changes:
                self.whistled(frame, Mode(modes[frame]), int(frames["mode_side"][frame]))
            if self.restart and self.taken is None and modes[frame] == Mode.PLAY_ON:
                self.settle_restart(frame, kept=False)  # the referee dropped the ball
        self.settle(len(frames) - 1, "stopped")
        self.give(len(frames) - 1, NEUTRAL, "")
        for flag, colour in ((Flag.YELLOW_CARD, "yellow"), (Flag.RED_CARD, "red")):
            for frame, player in _onsets(flags & flag != 0):
                self.add(Kind.CARD, frame, side_of(player), player, outcome=colour)
        sent_off = np.any(flags & Flag.RED_CARD, axis=0)
        for frame, player in _onsets((flags & Flag.STANDING == 0) & ~sent_off & (modes != Mode.TIME_OVER)[:, None]):
            self.add(Kind.PLAYER_LOST, frame, side_of(player), player)
        return Story(sorted(self.events, key=lambda event: event.frame), self.holder, touches)


def find_events(log: GameLog) -> Story:
    """A shoot-out has no events."""
    return _Teller(log).tell()
