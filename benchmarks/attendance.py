"""What a server's command log says of one team's attendance."""

from pathlib import Path

from playbook.protocol.command_log import read_command_log
from playbook.snapshot import TEAM_SIZE


def attendance(folder: Path, name: str) -> dict[str, object]:
    """In how many whole play_on cycles each player sent a datagram, and in how many a body command."""
    (log,) = folder.glob("*.rcl")
    mode, cycles, heard, acted, last = "", [], 0, 0, {}
    for step in read_command_log(log):
        if calls := [call for call in step.calls if not call.startswith(("yellow_", "red_"))]:
            mode = calls[-1]
        elif mode == "play_on":
            cycles.append(step.time)
            for (team, number), command in step.commands.items():
                if team == name:
                    heard, acted, last[number] = heard + 1, acted + bool(command.body), step.time
    total = TEAM_SIZE * len(cycles) or 1
    return {
        "result": log.stem.partition("-")[2],
        "finished": mode == "time_over",
        "players_at_the_end": sum(time > cycles[-1] - 20 for time in last.values()),
        "missed_cycles_percent": round(100 - 100 * heard / total, 3),
        "body_commands_percent": round(100 * acted / total, 2),
    }
