"""The three kinds of parameter message, with every name that rcssserver 19 sends."""

import re
from collections.abc import Mapping

from playbook.params import Params, PlayerType
from playbook.records import Record


def _table(text: str) -> dict[str, str]:
    return dict(re.findall(r"(\w+)=(\S+)", text))


# The names that `Params` does not hold, with the server's defaults.
OTHER_SERVER_PARAMETERS = _table("""
    auto_mode=0 ball_weight=0.2 clang_advice_win=1 clang_define_win=1 clang_del_win=1 clang_info_win=1
    clang_mess_delay=50 clang_mess_per_cycle=1 clang_meta_win=1 clang_rule_win=1 clang_win_size=300 coach=0
    coach_msg_file="" coach_port=6001 coach_w_referee=0 connect_wait=300 control_radius=2 dist_noise_rate=0.0125
    fixed_teamname_l="" fixed_teamname_r="" focus_dist_noise_rate=0.0125 freeform_send_period=20
    freeform_wait_period=600 game_log_compression=0 game_log_dated=1 game_log_dir="./" game_log_fixed=0
    game_log_fixed_name="rcssserver" game_log_version=6 game_logging=1 game_over_wait=100 hear_decay=1 hear_inc=1
    hear_max=1 illegal_defense_dist_x=16.5 illegal_defense_duration=20 illegal_defense_number=0
    illegal_defense_width=40.32 keepaway=0 keepaway_length=20 keepaway_log_dated=1 keepaway_log_dir="./"
    keepaway_log_fixed=0 keepaway_log_fixed_name="rcssserver" keepaway_logging=1 keepaway_start=-1 keepaway_width=20
    kick_off_wait=100 kick_rand_factor_l=1 kick_rand_factor_r=1 land_dist_noise_rate=0.00125
    land_focus_dist_noise_rate=0.00125 landmark_file="~/.rcssserver-landmark.xml" log_date_format="%Y%m%d%H%M%S-"
    log_times=0 max_goal_kicks=3 max_monitors=-1 olcoach_port=6002 old_coach_hear=0 pen_coach_moves_players=1
    pen_random_winner=0 player_speed_max_min=0.75 player_weight=60 port=6000 prand_factor_l=1 prand_factor_r=1
    profile=0 proper_goal_kicks=0 record_messages=0 recv_step=10 say_coach_cnt_max=128 say_coach_msg_size=128
    send_comms=0 send_step=150 send_vi_step=100 sense_body_step=100 slow_down_factor=1
    slowness_on_top_for_left_team=1 slowness_on_top_for_right_team=1 start_goal_l=0 start_goal_r=0
    stopped_ball_vel=0.01 synch_micro_sleep=1 synch_offset=60 team_actuator_noise=0 team_l_start="" team_r_start=""
    text_log_compression=0 text_log_dated=1 text_log_dir="./" text_log_fixed=0 text_log_fixed_name="rcssserver"
    text_logging=1 verbose=0 wind_ang=0 wind_dir=0 wind_force=0 wind_none=0 wind_rand=0 wind_random=0
""")
OTHER_PLAYER_PARAMETERS = _table("""
    allow_mult_default_type=0 catchable_area_l_stretch_max=1.3 catchable_area_l_stretch_min=1
    dash_power_rate_delta_max=0 dash_power_rate_delta_min=0 effort_max_delta_factor=-0.004
    effort_min_delta_factor=-0.004 extra_stamina_delta_max=50 extra_stamina_delta_min=0
    foul_detect_probability_delta_factor=0 inertia_moment_delta_factor=25 kick_power_rate_delta_max=0
    kick_power_rate_delta_min=0 kick_rand_delta_factor=1 kickable_margin_delta_max=0.1 kickable_margin_delta_min=-0.1
    new_dash_power_rate_delta_max=0.0008 new_dash_power_rate_delta_min=-0.0012 new_stamina_inc_max_delta_factor=-6000
    player_decay_delta_max=0.1 player_decay_delta_min=-0.1 player_size_delta_factor=-100 player_speed_max_delta_max=0
    player_speed_max_delta_min=0 random_seed=-1 stamina_inc_max_delta_factor=0
""")
_EYESIGHT = _table("""
    unum_far_length=20 unum_too_far_length=40 team_far_length=125.096 team_too_far_length=125.096
    player_max_observation_length=125.096 ball_vel_far_length=20 ball_vel_too_far_length=40
    ball_max_observation_length=125.096 flag_chg_far_length=20 flag_chg_too_far_length=40
    flag_max_observation_length=125.096
""")
_NEW_IN_19 = ("dist_noise_rate", "focus_dist_noise_rate", "land_dist_noise_rate", "land_focus_dist_noise_rate")

PLAYER_FIELDS = ("player_types", "pt_max", "subs_max")  # of `Params`, in player_param
SERVER_FIELDS = tuple(name for name in Params.dtype.names or () if name not in (*PLAYER_FIELDS, "types"))
TYPE_FIELDS = PlayerType.dtype.names or ()
# Type 0 is described in server_param too: the name there, and the field of `PlayerType`.
DEFAULT_TYPE_FIELDS = {
    "effort_init" if name == "effort_max" else name: name for name in TYPE_FIELDS if name != "catchable_area_l_stretch"
}


def _values(record: Record, names: tuple[str, ...]) -> dict[str, str]:
    return {name: f"{getattr(record, name):g}" for name in names}


def _message(kind: str, values: Mapping[str, str]) -> str:
    return f"({kind} {''.join(f'({name} {value})' for name, value in values.items())})"


def parameter_messages(params: Params, others: Mapping[str, str] | None = None, version: int = 19) -> list[str]:
    """server_param, player_param and each player_type. `others` overrides the names that `Params` does not hold."""
    default_type = _values(params.types[0], TYPE_FIELDS)
    server = {name: (others or {}).get(name, value) for name, value in OTHER_SERVER_PARAMETERS.items()}
    server |= _values(params, SERVER_FIELDS) | {name: default_type[of] for name, of in DEFAULT_TYPE_FIELDS.items()}
    player = {name: (others or {}).get(name, value) for name, value in OTHER_PLAYER_PARAMETERS.items()}
    player |= _values(params, PLAYER_FIELDS)
    noise = {name: server.pop(name) for name in _NEW_IN_19}
    noise = noise if version >= 19 else {}
    return [
        _message("server_param", dict(sorted((server | noise).items()))),
        _message("player_param", dict(sorted(player.items()))),
        *(
            _message("player_type", {"id": str(kind), **_values(params.types[kind], TYPE_FIELDS), **_EYESIGHT, **noise})
            for kind in range(params.player_types)
        ),
    ]
