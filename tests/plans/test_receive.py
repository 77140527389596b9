from plans.pass_ball import Pass
from plans.receive import Receive
from playbook.testing import At


def test_he_answers_a_pass_that_is_called_for_him(scenario):
    s = scenario(me=9, ball=(0.5, 0), ours={7: At(0, 0, does=Pass), 9: (15, 10)}, sensing="real")
    run = s.play(cycles=40)
    run.eventually(lambda w: w.plan is Receive, within=3).eventually(lambda w: w.me.can_kick)


def test_not_without_a_call(scenario):
    assert scenario(me=9, ball=(0.5, 0), ours={7: (0, 0), 9: (15, 10)}).initiation(Receive) <= 0


def test_not_for_a_pass_to_somebody_else(scenario):
    s = scenario(me=3, ball=(0.5, 0), ours={7: At(0, 0, does=Pass), 9: (15, 10), 3: (-35, 0)})
    s.play(Receive, cycles=5).never(lambda w: w.plan is Receive)
