"""A team that uses every command, and misbehaves as the environment variable TROUBLE says."""

from plans.run import Run
from plans.trouble import Trouble

from playbook import Mode, Team, TeamState


class Always(TeamState):
    modes = tuple(Mode)
    others = [Trouble, Run]


def fidget(ctx):
    ctx.act.turn_neck(10 if ctx.step % 2 else -10)
    if ctx.step % 5 == 0:
        ctx.act.change_view(1 + ctx.step % 3)
        ctx.act.change_focus(1, -2)
        ctx.act.point_to(3, 4)
        ctx.act.listen_to(ctx.step % 12)
        ctx.act.say("a(b) <>")


def coach(bench):
    if bench.cycle == 0 and 2 in bench.ours and bench.type_of(bench.ours[2]) != 7:
        bench.substitute(2, 7)
    elif bench.messages_left == 128:
        bench.advise("well played")


def heed(ctx, text):
    print(f"{ctx.me.number} heard {text}\n", end="", flush=True)


team = Team(name="Tiny", states=[Always], habits=[fidget], coach=coach, heed=heed)
