from plans.simple import Boot, Chase, Stumble, Wait

from playbook import Mode, Team, TeamState


class Playing(TeamState):
    others = [Boot, Chase, Stumble, Wait]


class Stopped(TeamState):
    modes = [mode for mode in Mode if mode is not Mode.PLAY_ON]
    others = [Boot, Chase, Wait]


team = Team(name="Sample", states=[Playing, Stopped])
