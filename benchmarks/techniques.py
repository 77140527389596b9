"""The table of docs/techniques.md: `python benchmarks/techniques.py --out DIR [ROW...]`."""

import contextlib
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from playbook import load_team
from playbook.cli import experiment_options as shared
from playbook.decision.settings import configure
from playbook.errors import PlaybookError
from playbook.experiments.measures import Ratio
from playbook.experiments.series import Series
from playbook.experiments.sides import TeamSide
from playbook.experiments.standing import Record, Standing
from playbook.experiments.statistics import compare
from playbook.experiments.store import Results, claimed
from playbook.experiments.venue import Venue


class Technique(NamedTuple):
    title: str
    source: str
    home: str
    settings: str


STONE, YUNLU, RI_ONE, MAGMA, WELLMANN = "Stone and McAllester", "CSU_Yunlu", "Ri-one", "magmaOffenburg", "Wellmann"
ONE_FOR_ONE = "Defence.scheme=one_for_one"
TECHNIQUES = {
    "direct": Technique("Direct passes in place of the search", STONE, "agent/passing.py", "Options.passing=direct"),
    "no-chain": Technique("The action chain switched off", YUNLU, "agent/weighing.py", "Options.chain=0"),
    "long-balls": Technique("Send and cross", STONE, "agent/long_balls.py", "Repertoire.add=Send,Cross"),
    "safe-speed": Technique(
        "Safe pass speed", YUNLU, "agent/passing.py", "Options.passing=safe_speed Talk.stamina_cycles=33"
    ),
    "selection": Technique("Receiver selection", RI_ONE, "agent/passing.py", "Options.passing=receiver_selection"),
    "prediction": Technique("Prediction", YUNLU, "agent/prediction.py", "Repertoire.add=Anticipate,CutOut"),
    "circles": Technique("Pressure circles", YUNLU, "agent/evaluators.py", "Evaluator.circles=true"),
    "shot-plan": Technique(
        "The shot plan", WELLMANN, "agent/finishing.py", "Repertoire.add=Finish Repertoire.drop=Shoot"
    ),
    "drive": Technique("Drive", WELLMANN, "plans/drive.py", "Repertoire.add=Drive"),
    "run-pattern": Technique("Run the play", WELLMANN, "plans/run_pattern.py", "Repertoire.add=RunPattern"),
    "rescue": Technique("Rescue", WELLMANN, "plans/rescue.py", "Repertoire.add=Rescue"),
    "screen": Technique("Screen", WELLMANN, "plans/screen.py", "Repertoire.add=Screen"),
    "no-get-open": Technique("Getting open switched off", WELLMANN, "agent/support.py", "Repertoire.drop=GetOpen"),
    "forces": Technique(
        "Force fields, with both variants",
        STONE,
        "agent/movement.py",
        "Support.movement=forces Forces.to_ball=1 Forces.downfield=1",
    ),
    "shift": Technique("Shift away from a marker", YUNLU, "agent/movement.py", "Support.movement=shift"),
    "samples": Technique(
        "Formation from samples", "Delaunay interpolation", "agent/formation_files.py", "Layout.formation=433"
    ),
    "dynamic-roles": Technique("Dynamic roles", MAGMA, "agent/roles.py", "Layout.roles=dynamic"),
    "marker-roles": Technique("Marker roles", MAGMA, "agent/roles.py", "Layout.markers=3 Defence.scheme=roles"),
    "one-for-one": Technique("One-for-one marking", RI_ONE, "agent/one_for_one.py", ONE_FOR_ONE),
    "no-speech": Technique(
        "One-for-one without speech", RI_ONE, "agent/one_for_one.py", f"{ONE_FOR_ONE} OneForOne.speech=false"
    ),
    "zones": Technique("Defence by zone and role", YUNLU, "agent/zones.py", "Defence.scheme=zones"),
    "set-plays": Technique("Set plays", MAGMA, "agent/set_plays.py", "SetPlays.plays=*"),
}
HEADINGS = [
    *("Technique", "From", "Lives in", "Settings", "Games"),
    *("Expected goals", "Possession, %", "Territory, %", "Two markers on one", "Restarts kept"),
]


def with_interval(values: list[float]) -> str:
    test = compare(values)
    return f"{test.mean:+.1f}" + (f" ± {test.interval[1] - test.mean:.1f}" if test.interval else "")


def effects(games: list[Record], cycles: int) -> list[str]:
    """Ours less theirs: expected goals in 6,000 cycles, and the shares of possession and territory."""
    columns = []
    for measure, scale in ("expected_goals", 6000 / cycles), ("possession", 100), ("territory", 100):
        sides = ([Ratio(*side[measure]) for side in game["measures"]] for game in games)
        columns.append(with_interval([scale * (a.amount - b.amount) / max(a.base, 1.0) for a, b in sides]))
    return columns


def shares(games: list[Record], side: int) -> list[str]:
    doubled, marking, kept, restarts = (
        sum(game["measures"][side][measure][part] for game in games)
        for measure in ("double_marking", "restarts_kept")
        for part in (0, 1)
    )
    return [f"{doubled / max(marking, 1):.1%}", f"{kept:.0f} of {restarts:.0f}"]


def as_markdown(standings: dict[str, Standing], cycles: int) -> str:
    every = [game for standing in standings.values() for game in standing.counted]
    lines = [HEADINGS, ["---"] * len(HEADINGS)]
    lines.append(["The default team, their opponent", "", "", "", str(len(every)), "", "", "", *shares(every, 1)])
    for row, standing in standings.items():
        if games := standing.counted:
            title, source, home, settings = TECHNIQUES[row]
            where = f"`{home}`", ", ".join(f"`{setting}`" for setting in settings.split())
            lines.append([title, source, *where, str(len(games)), *effects(games, cycles), *shares(games, 0)])
    faults = sum(sum(game["faults"]) for game in every)
    failed = sum(len(standing.records) for standing in standings.values()) - len(every)
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) + f"\n\n{faults} faults, {failed} failed games"


def main(
    out: Annotated[Path, typer.Option(help="Where each row's games and logs are stored, and resumed from.")],
    rows: Annotated[list[str] | None, typer.Argument(help=f"By default all: {', '.join(TECHNIQUES)}.")] = None,
    games: Annotated[int, typer.Option(min=1, help="In each row.")] = 4,
    cycles: shared.Cycles = 6000,
    seed: shared.Seed = 1,
    workers: shared.WorkerCount = None,
) -> None:
    """Play each technique against the default team, a game of each in turn. The table is printed on Ctrl-C too."""
    if unknown := set(rows or ()) - set(TECHNIQUES):
        raise PlaybookError(f"there is no row {min(unknown)}, only {', '.join(TECHNIQUES)}")
    team, venue = load_team(), Venue(cycles=cycles)
    default, series = TeamSide.of(team), {}
    for row in rows or TECHNIQUES:
        settings = TeamSide.of(configure(team, (), TECHNIQUES[row].settings.split())).settings
        series[row] = Series((TeamSide(row, default.files, settings), default), venue, seed)
    standings, missing = {row: Standing(each.names, []) for row, each in series.items()}, []
    with contextlib.ExitStack() as stack:
        for row, each in series.items():
            stack.enter_context(claimed(out / row / "series.json", each.identity()))
        for number in range(1, games + 1):
            for row, each in series.items():
                if record := Results(out / row).get(number):
                    standings[row].records.append(record)
                else:
                    missing.append(each.game(number))
        stack.callback(lambda: print(as_markdown(standings, cycles)))
        pool, tell = stack.enter_context(shared.running(venue, workers, None, len(missing), out))
        for game, outcome in pool.run(missing):
            row = game.sides[0].name
            standings[row].records.append(Results(out / row).put(game.number, outcome))
            tell(f"{row}, game {game.number}: {outcome.failure or outcome.record['score']}", 1)


if __name__ == "__main__":
    try:
        typer.run(main)
    except PlaybookError as error:
        raise SystemExit(str(error)) from None
