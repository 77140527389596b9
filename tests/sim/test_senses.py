import gzip
import json
import random
from pathlib import Path

from benchmarks.log_fidelity import Findings
from benchmarks.sensor_fidelity import compare_senses, parse_step
from playbook.commands import View
from playbook.modes import NEUTRAL, Mode
from playbook.protocol.text import Text
from playbook.senses import UNKNOWN
from playbook.sim.serve import text
from playbook.sim.simulator import Simulator

NAMES = ("Left", "Right")


def test_sensors_agree_with_messages_recorded_from_rcssserver():
    sim, findings = Simulator(), Findings()
    for index, messages in json.loads(gzip.decompress((Path(__file__).parent / "data/senses.json.gz").read_bytes())):
        compare_senses(sim, index, parse_step(messages, index, NAMES), findings)
    assert findings.checked.total() > 600
    assert sum(map(len, findings.misses.values())) <= 1  # fullstate's six digits can tip a rounding


def meaning(s):
    seen = (
        s.landmarks[: s.landmark_count],
        s.lines[: s.line_count],
        s.players[: s.player_count],
        [s.ball][: s.ball_count],
    )
    return repr((s.body, s.saw, s.speaker, s.heard, s.speaker and s.speaker_direction, seen)).replace("-0.0,", "0.0,")


def test_senses_are_what_the_parser_makes_of_the_servers_text():
    sim, rng = Simulator(seed=2), random.Random(2)
    sim.set_mode(Mode.PLAY_ON)
    sim.field.athletes[3].gaussian = True
    for step in range(25):
        for index, player in sim.field.present(NEUTRAL):
            spread = 0.1 if step % 2 else 1.0
            player.x, player.y = spread * rng.uniform(-57, 57), spread * rng.uniform(-39, 39)
            command, angle = sim.commands[index], rng.uniform(-180, 180)
            rng.choices([command.turn, command.tackle, command.dash], [20, 1, 20])[0](angle)
            command.turn_neck(angle)
            command.change_view(rng.choice(list(View)))
            command.change_focus(rng.uniform(-9, 9), angle)
            command.point_to(10, angle)
            command.listen_to(rng.randint(0, 11))
            command.say(f"({index}) {step}")
        sim.step()
        for index, senses in enumerate(sim.senses):
            messages = [text.sense_body(sim, index), text.speech(sim, index, True), text.speech(sim, index, False)]
            messages += [text.see(sim, index, NAMES, Text())] * senses.saw
            assert meaning(parse_step(filter(None, messages), index, NAMES)) == meaning(senses)


def test_a_wider_view_sees_less_often(pitch):
    sim, sees = pitch(players={1: (5, 5), 2: (9, 9), 3: (20, 9)}), {1: 0, 2: 0, 3: 0}
    for _ in range(12):
        for index in sees:
            sim.commands[index].change_view(View(index))
        sim.run()
        sees = {index: count + sim.senses[index].saw for index, count in sees.items()}
    assert sees == {1: 12, 2: 6, 3: 4}


def test_things_behind_are_only_felt(pitch):
    sim = pitch(ball=(-1, 0), players={1: (0, 0), 12: (-2, 1), 13: (-5, 0)})
    sim.sense()
    senses = sim.senses[1]
    assert (senses.ball.id, senses.player_count, senses.players[0].team) == (-1, 1, UNKNOWN)


def test_one_team_mate_is_heard_and_attention_chooses_him(pitch):
    sim, heard = pitch(players={1: (0, 5), 2: (10, 5), 3: (20, 5), 4: (51, 5), 12: (1, 9)}), []
    for step in range(40):
        for index in (2, 3, 4, 12):
            sim.commands[index].say(f"from {index}")
        sim.commands[1].listen_to(4 if step >= 20 else None)
        sim.run()
        heard.append((sim.senses[1].speaker, sim.senses[1].heard))
    assert set(heard[:20]) == {(3, b"from 2"), (4, b"from 3")} and set(heard[20:]) == {(4, b"from 3")}
    sim.run()
    assert sim.senses[1].speaker == 0


def test_the_truth_is_given_only_when_asked_for():
    for perfect in (False, True):
        sim = Simulator(perfect=perfect)
        sim.step()
        assert (sim.senses[7].has_truth, sim.senses[7].truth == sim.state) == (perfect, perfect)
