"""What the team is doing, and the team's assembly."""

from agent.attention import look_around
from agent.coach import LOGO, coach, heed
from agent.talk import listen, talk
from playbook import Team
from team_states import open_play, restarts, set_plays, shoot_out, stopped

STATES = [  # the first that fits the play mode and applies is the team's state
    set_plays.PlayUnderWay,
    open_play.LooseBall,
    open_play.BuildUp,
    open_play.Attack,
    open_play.Recover,
    open_play.Press,
    open_play.Defend,
    set_plays.OurKickOffPlay,
    set_plays.OurSetPlay,
    set_plays.TheirSetPlay,
    restarts.OurKickOff,
    restarts.TheirKickOff,
    restarts.OurGoalKick,
    restarts.TheirGoalKick,
    restarts.OurKickIn,
    restarts.TheirKickIn,
    restarts.OurCorner,
    restarts.TheirCorner,
    restarts.OurFreeKick,
    restarts.TheirFreeKick,
    restarts.OurGoalieBall,
    restarts.TheirGoalieBall,
    shoot_out.OurPenaltySetup,
    shoot_out.OurPenalty,
    shoot_out.TheirPenalty,
    shoot_out.PenaltyPause,
    stopped.BeforeKickOff,
    stopped.GameOver,
    stopped.Stoppage,
]

team = Team(
    name="Playbook", states=STATES, habits=[talk, look_around], listen=listen, coach=coach, heed=heed, logo=LOGO
)
