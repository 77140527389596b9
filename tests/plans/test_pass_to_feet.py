from plans.pass_to_feet import PassToFeet


def test_he_holds_until_pressed_and_then_finds_the_open_man(scenario):
    ours = {7: (0, 0), 6: (-8, -8), 8: (-8, 8)}
    s = scenario(me=7, ball=(0.5, 0), ours=ours, theirs={4: (12, 0), 5: (-5, -5.5)}, mates="still")
    s.play(PassToFeet, cycles=10).always(lambda w: w.me.can_kick)
    s.but(theirs={4: (3, 0), 5: (-5, -5.5)}).play(PassToFeet, cycles=12).eventually(lambda w: w.ours[8].can_kick)
