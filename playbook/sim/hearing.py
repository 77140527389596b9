"""Who hears whom."""

from playbook.kernels.jit import routine
from playbook.kernels.maths import length
from playbook.senses import MAX_SAY
from playbook.sim.game import NOBODY, STANDING, Game, Voice, roll
from playbook.snapshot import PLAYERS, TEAM_SIZE


@routine
def _choose(g: Game, index: int, first: int, voice: Voice) -> None:
    """Of the team that starts at `first`: the one he attends to if that one is heard, else any who is."""
    listener, heard = g.state.players[index], 0
    voice.speaker = NOBODY
    for other in range(first, first + TEAM_SIZE):
        speaker = g.state.players[other]
        if other == index or g.commands[other].speech[0] == 0 or not speaker.flags & STANDING:
            continue
        if length(speaker.x - listener.x, speaker.y - listener.y) <= g.params.audio_cut_dist:
            heard += 1
            if other == g.athletes[index].attention:
                voice.speaker = other
                break
            if roll(g.sensor_dice) * heard < 1.0:
                voice.speaker = other
    for at in range(MAX_SAY):
        voice.text[at] = g.commands[voice.speaker].speech[at] if voice.speaker != NOBODY else 0


@routine
def carry_speech(g: Game) -> None:
    """Give each player one message from each team. Range is tested where the players stand as they speak."""
    for index in range(PLAYERS):
        player, speech = g.state.players[index], g.commands[index].speech
        if speech[min(g.params.say_msg_size, MAX_SAY - 1)] != 0:
            speech[0] = 0
        if speech[0] != 0 and player.flags & STANDING:
            player.counts.say += 1
    for index in range(PLAYERS):
        first = index - index % TEAM_SIZE
        _choose(g, index, first, g.athletes[index].ours)
        _choose(g, index, TEAM_SIZE - first, g.athletes[index].theirs)
