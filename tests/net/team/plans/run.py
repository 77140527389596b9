from playbook import AgentPlan, Mode, Skill, Status


class Drill(Skill):
    def act(self, ctx):
        act, turn = ctx.act, ctx.step % 30
        if ctx.mode == Mode.BEFORE_KICK_OFF:
            act.move((-12 - ctx.me.number, 3 * ctx.me.number - 18))
        elif turn == 1:
            act.dash_legs((100, 0), (20.5, -30))
        elif turn == 2:
            act.turn(-33.3333)
        elif turn == 3:
            act.kick(10, 0.001)
        elif turn == 4:
            act.catch(3)
        elif turn == 5:
            act.tackle(-10.25, foul=ctx.me.number % 2)
        else:
            act.dash(60)
        return Status.RUNNING


class Run(AgentPlan):
    def evaluate_initiation(self, ctx):
        return 0.5

    def initiate(self, ctx):
        return Drill()
