"""The pitch, which no server setting changes."""

from playbook.geometry import Vec

HALF_LENGTH = 52.5
HALF_WIDTH = 34.0
MARGIN = 5.0  # how far outside the lines a player may go
PENALTY_AREA_X = 36.0
PENALTY_AREA_Y = 20.16
GOAL_AREA_X = 47.0
GOAL_AREA_Y = 9.16
CENTRE_CIRCLE = 9.15  # also how far opponents must keep from a restart
OUR_GOAL = Vec(-HALF_LENGTH, 0.0)
THEIR_GOAL = Vec(HALF_LENGTH, 0.0)
