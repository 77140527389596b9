"""Short games staged on the simulator and written as logs."""

from playbook.geometry import Vec
from playbook.modes import LEFT, Mode
from playbook.params import Params
from playbook.protocol.game_log_writer import GameLogWriter
from playbook.sim.simulator import Simulator
from playbook.snapshot import BallState


def stage(path, places, kicks, side=LEFT, names=("Reds", "Blues"), steps=70, offside=False, fouler=None):
    """Players 0-10 attack towards +x before `side` turns the pitch. Each kicks at his target once, when he can."""
    sim = Simulator(Params(ball_rand=0.0, use_offside=offside), seed=1)
    sim.params.types[0].foul_detect_probability = 1.0
    sim.params.types[0].kick_rand = 0.0
    turned = {index: index if side == LEFT else (index + 11) % 22 for index in range(22)}
    sim.kick_off()
    sim.step()
    sim.state.mode, sim.state.mode_side = Mode.PLAY_ON, 0
    for index, player in enumerate(sim.state.players):
        player.x, player.y = Vec(*places.get(turned[index], (-45, index - 11))) * side
        player.body = 0.0 if side == LEFT else 180.0
    x, y = (Vec(*next(iter(places.values()))) + Vec(0.5, 0)) * side
    sim.state.ball = BallState(x=x, y=y)
    kicks = dict(kicks)
    with path.open("w") as file:
        writer = GameLogWriter(file.write, sim.params)
        for _ in range(steps):
            writer.add(sim.state, names)
            ball = Vec(sim.state.ball.x, sim.state.ball.y)
            for index, player in enumerate(sim.state.players):
                if turned[index] in kicks and ball.distance((player.x, player.y)) < 1.08:
                    power, target = kicks.pop(turned[index])
                    sim.commands[index].kick(power, (Vec(*target) * side - ball).angle - player.body)
                elif turned[index] == fouler:
                    sim.commands[index].tackle(0, True)
                elif turned[index] != 5:
                    sim.commands[index].turn(0)
            sim.step()
    return path
