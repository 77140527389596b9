"""The server's parameters under the server's names. The defaults are those of rcssserver 19."""

from typing import Annotated

from playbook.records import Record

MAX_TYPES = 32
UNKNOWN_TYPE = MAX_TYPES  # the row of `Params.types` that is assumed for a player whose type we were not told


class PlayerType(Record):
    player_speed_max: float = 1.05
    stamina_inc_max: float = 45.0
    player_decay: float = 0.4
    inertia_moment: float = 5.0
    dash_power_rate: float = 0.006
    player_size: float = 0.3
    kickable_margin: float = 0.7
    kick_rand: float = 0.1
    extra_stamina: float = 50.0
    effort_max: float = 1.0
    effort_min: float = 0.6
    kick_power_rate: float = 0.027
    foul_detect_probability: float = 0.5
    catchable_area_l_stretch: float = 1.0


class Params(Record):
    """Lengths of halves are in seconds, as on the wire; other times are in cycles."""

    goal_width: float = 14.02
    ball_size: float = 0.085
    ball_decay: float = 0.94
    ball_rand: float = 0.05
    ball_speed_max: float = 3.0
    ball_accel_max: float = 2.7
    player_rand: float = 0.1
    player_accel_max: float = 1.0
    min_dash_power: float = 0.0
    max_dash_power: float = 100.0
    min_dash_angle: float = -180.0
    max_dash_angle: float = 180.0
    dash_angle_step: float = 1.0
    side_dash_rate: float = 0.4
    back_dash_rate: float = 0.7
    minmoment: float = -180.0
    maxmoment: float = 180.0
    minneckmoment: float = -180.0
    maxneckmoment: float = 180.0
    minneckang: float = -90.0
    maxneckang: float = 90.0
    minpower: float = -100.0
    maxpower: float = 100.0
    tackle_dist: float = 2.0
    tackle_back_dist: float = 0.0
    tackle_width: float = 1.25
    tackle_exponent: float = 6.0
    tackle_cycles: int = 10
    tackle_power_rate: float = 0.027
    max_tackle_power: float = 100.0
    max_back_tackle_power: float = 0.0
    tackle_rand_factor: float = 2.0
    foul_exponent: float = 10.0
    foul_cycles: int = 5
    red_card_probability: float = 0.0
    catchable_area_l: float = 1.2
    catchable_area_w: float = 1.0
    catch_probability: float = 1.0
    catch_ban_cycle: int = 5
    min_catch_angle: float = -90.0
    max_catch_angle: float = 90.0
    goalie_max_moves: int = 2
    stamina_max: float = 8000.0
    stamina_capacity: float = 130600.0
    effort_dec_thr: float = 0.3
    effort_dec: float = 0.005
    effort_inc_thr: float = 0.6
    effort_inc: float = 0.01
    recover_init: float = 1.0
    recover_min: float = 0.5
    recover_dec_thr: float = 0.3
    recover_dec: float = 0.002
    visible_angle: float = 90.0
    visible_distance: float = 3.0
    quantize_step: float = 0.1
    quantize_step_l: float = 0.01
    audio_cut_dist: float = 50.0
    say_msg_size: int = 10
    point_to_ban: int = 5
    point_to_duration: int = 20
    use_offside: bool = True
    offside_active_area_size: float = 2.5
    offside_kick_margin: float = 9.15
    forbid_kick_off_offside: bool = True
    back_passes: bool = True
    free_kick_faults: bool = True
    ckick_margin: float = 1.0
    drop_ball_time: int = 100
    ball_stuck_area: float = 3.0
    half_time: int = 300
    nr_normal_halfs: int = 2
    extra_half_time: int = 100
    nr_extra_halfs: int = 2
    golden_goal: bool = False
    penalty_shoot_outs: bool = True
    pen_dist_x: float = 42.5
    pen_max_goalie_dist_x: float = 14.0
    pen_before_setup_wait: int = 10
    pen_setup_wait: int = 70
    pen_ready_wait: int = 10
    pen_taken_wait: int = 150
    pen_nr_kicks: int = 5
    pen_max_extra_kicks: int = 5
    pen_allow_mult_kicks: bool = True
    simulator_step: int = 100
    synch_mode: bool = False
    synch_see_offset: int = 0
    fullstate_l: bool = False
    fullstate_r: bool = False
    player_types: int = 18
    subs_max: int = 3
    pt_max: int = 1
    types: Annotated[list[PlayerType], MAX_TYPES + 1]
