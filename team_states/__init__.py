"""What the team is doing, and the team's assembly."""

from playbook import Team

team = Team(name="Playbook", states=[])
