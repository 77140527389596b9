from plans import Chase
from playbook import Mode, Team, TeamState


class Always(TeamState):
    modes = list(Mode)
    others = [Chase]


team = Team(name="Chasers", states=[Always])
