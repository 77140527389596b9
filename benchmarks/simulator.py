"""What the simulator costs: `python -m benchmarks.simulator`. An empty PLAYBOOK_CACHE folder times compiling."""

import time

from playbook.decision.loading import load_team
from playbook.kernels.warm import warm_up
from playbook.protocol.game_log_writer import GameLogWriter
from playbook.sim import physics, sensors
from playbook.sim.match import Match


def main() -> None:
    began = time.process_time()
    for kernel in (physics.advance, physics.collide, sensors.sense):
        kernel.prepare()
    print(f"compiling or loading the simulator: {time.process_time() - began:.1f} s of CPU")
    team = load_team()
    warm_up()
    match = Match(team, team, seed=1)
    log = GameLogWriter(len, match.sim.params)
    parts = {
        "simulator": match.advance,
        "game log": lambda: log.add(match.sim.state, match.names),
        "teams": match.decide,
    }
    spent = dict.fromkeys(parts, 0.0)
    match.step()
    while match.sim.state.time < 1000:
        for name, part in parts.items():
            began = time.process_time()
            part()
            spent[name] += time.process_time() - began
    for name, seconds in spent.items():
        print(f"{name}: {1e6 * seconds / match.steps:.0f} us a step, {seconds / sum(spent.values()):.1%}")


if __name__ == "__main__":
    main()
