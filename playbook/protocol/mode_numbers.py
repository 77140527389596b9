"""The numbers by which a monitor is told the play mode."""

_WORDS = """before_kick_off time_over play_on kick_off_ kick_in_ free_kick_ corner_kick_ goal_kick_ goal_ drop_ball
offside_ penalty_kick_ first_half_over pause human_judge foul_charge_ foul_push_ foul_multiple_attack_ foul_ballout_
back_pass_ free_kick_fault_ catch_fault_ indirect_free_kick_ penalty_setup_ penalty_ready_ penalty_taken_ penalty_miss_
penalty_score_ illegal_defense_"""  # in the server's order; a final underscore stands for the left mode, then the right
_NAMES = [word + side for word in _WORDS.split() for side in ("lr" if word.endswith("_") else [""])]

MODE_NUMBERS = {name: number for number, name in enumerate(_NAMES, start=1)}
