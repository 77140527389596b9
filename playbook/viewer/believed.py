"""A stand-in for the truth, for a recording that has none: what the players believed, put together."""

from collections.abc import Mapping

import numpy as np

from playbook.modes import LEFT
from playbook.runtime.recording import format as fmt
from playbook.runtime.recording.format import Rows
from playbook.runtime.recording.reader import RecordedPlayer
from playbook.snapshot import PLAYERS, TEAM_SIZE, Flag, Snapshot


def believed_clock(player: RecordedPlayer, start: int) -> Rows:
    """Snapshots of his steps from `start` on, with only the time, the play mode and the score."""
    beliefs = player.beliefs(start)
    frames = np.zeros(len(beliefs), Snapshot.dtype)
    frames["time"], frames["stoppage"] = np.divmod(player.moments[start:], fmt.MAX_STEPS)
    frames["mode"], frames["mode_side"] = beliefs["mode"], beliefs["mode_side"] * player.side
    frames["score"] = np.column_stack([beliefs["our_score"], beliefs["their_score"]])[:, :: player.side]
    return frames


def place_believed(snapshot: Snapshot, side: int, beliefs: Mapping[int, np.void]) -> None:
    """Each thing goes where the player who is surest of it has it. `beliefs` are one team's, by shirt number."""
    balls = [belief["ball"] for belief in beliefs.values() if belief["ball"]["known"]]
    if balls:
        ball = min(balls, key=lambda track: (track["age"], track["error"]))
        for name in ("x", "y", "vx", "vy"):
            setattr(snapshot.ball, name, side * float(ball[name]))
    for index in range(PLAYERS):
        own = beliefs.get(index + 1)
        witnesses = beliefs.values() if own is None else [own]
        if tracks := [belief["players"][index] for belief in witnesses if belief["players"][index]["known"]]:
            track = min(tracks, key=lambda track: (track["age"], track["error"]))
            player = snapshot.players[index if side == LEFT else (index + TEAM_SIZE) % PLAYERS]
            player.flags = Flag.STANDING | (Flag.GOALIE if index % TEAM_SIZE == 0 else 0)
            player.x, player.y, player.vx, player.vy = (side * float(track[name]) for name in ("x", "y", "vx", "vy"))
            player.body, player.stamina = float(track["body"]) + (0.0 if side == LEFT else 180.0), 8000.0
            if own is not None:
                player.neck, player.view_width = float(own["neck"]), 60.0 * float(own["view"])
                player.focus_distance, player.focus_direction = map(
                    float, own[["focus_distance", "focus_direction"]].item()
                )
