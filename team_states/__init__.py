"""What the team is doing, and the team's assembly."""

from agent.coach import LOGO, coach, heed
from playbook import Team

team = Team(name="Playbook", states=[], coach=coach, heed=heed, logo=LOGO)
