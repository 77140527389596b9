"""What the team is doing, and the team's assembly."""

from agent.attention import look_around
from agent.coach import LOGO, coach, heed
from agent.talk import listen, talk
from playbook import Team

team = Team(name="Playbook", states=[], habits=[talk, look_around], listen=listen, coach=coach, heed=heed, logo=LOGO)
