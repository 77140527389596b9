"""What team-mates tell each other. Every message heard costs each listener time, so nobody chatters."""

import attrs

from agent.attention import Attention
from playbook import AgentPart, Context, Message, Number, Senses, Vec
from playbook.core import Topic, ball_next, choose_topic, hear_ball, hear_player, worth_telling

SHIRT, OPPONENT, AGE = Number(1, 11), Number(0, 11), Number(1, 4)  # opponent 0 is nobody
X, Y, SPEED = Number(-53, 53, 0.1), Number(-34.5, 34.5, 0.1), Number(-3, 3, 0.03)
PLACE_X, PLACE_Y = Number(-53, 53, 0.5), Number(-34, 34, 0.5)
FINE_X, FINE_Y, FINE_SPEED = Number(-55, 55, 0.02), Number(-36, 36, 0.02), Number(-3, 3, 0.01)

# The ball is told as it will be when the words arrive.
KICK = Message("k", x=FINE_X, y=FINE_Y, vx=FINE_SPEED, vy=FINE_SPEED)
PASS = Message("p", x=X, y=Y, vx=SPEED, vy=SPEED, receiver=SHIRT, target_x=PLACE_X, target_y=PLACE_Y)
INTENT = Message("i", receiver=SHIRT, target_x=PLACE_X, target_y=PLACE_Y)
BALL = Message("b", x=FINE_X, y=FINE_Y, vx=FINE_SPEED, vy=FINE_SPEED, error=Number(0, 1.5, 0.05), age=AGE)
OPPONENTS = Message("o", first=SHIRT, x1=X, y1=Y, age1=AGE, second=OPPONENT, x2=X, y2=Y, age2=AGE)
CLAIM = Message("c", opponent=OPPONENT, distance=Number(0, 30, 0.25))
PLAY = Message("s", play=Number(0, 199), mirrored=Number(0, 1), call=Number(0, 2))  # see agent/set_plays.py
STAMINA = Message("e", share=Number(0, 1, 0.02))
MESSAGES = {ord(message.tag): message for message in (STAMINA, KICK, PASS, INTENT, BALL, OPPONENTS, CLAIM, PLAY)}
THEIRS = 10  # an opponent's index is his number plus this
NEVER = -1000


@attrs.define
class Talk(AgentPart):
    pass_cycles: int = 4  # for how long an announced pass counts
    claim_cycles: int = 33  # how often a claim is repeated; it lapses after two silences
    report_cycles: int = 1  # how often one of us may tell the ball's next holder of opponents; 0 for never
    stamina_cycles: int = 0  # how often each tells his stamina, which `SafeSpeed` weighs; 0 for never
    claims: dict[int, int] = attrs.field(init=False, factory=dict)  # team-mate -> the opponent he marks, by number
    play_call: tuple[int, ...] = attrs.field(init=False, default=())  # the last heard: step, speaker, `PLAY`'s numbers
    _claimed_at: dict[int, int] = attrs.field(init=False, factory=dict)
    _pass: tuple[int, Vec] | None = attrs.field(init=False, default=None)
    _pass_step: int = attrs.field(init=False, default=NEVER)
    _announced: tuple[int, Vec] | None = attrs.field(init=False, default=None)
    _mark: int = attrs.field(init=False, default=0)
    _mark_distance: float = attrs.field(init=False, default=0.0)
    _mark_step: int = attrs.field(init=False, default=NEVER)
    _told_mark: int = attrs.field(init=False, default=0)
    _told_step: int = attrs.field(init=False, default=NEVER)

    def announce_pass(self, receiver: int, target: Vec) -> None:
        """Call it in each cycle of preparing or making a pass to that shirt number."""
        self._announced = receiver, target

    def pass_to(self, ctx: Context) -> tuple[int, Vec] | None:
        """The receiver and target of a pass that was announced in the last few cycles, by us or by a team-mate."""
        return self._pass if ctx.step - self._pass_step <= self.pass_cycles else None

    def claim(self, ctx: Context, opponent: int) -> None:
        """Call it in each cycle of marking that shirt number. He enters `claims` if a nearer team-mate claims him."""
        distance = min(ctx.me.pos.distance(ctx.theirs[opponent].pos), 30.0)
        self._mark, self._mark_distance, self._mark_step = opponent, round(4.0 * distance) / 4.0, ctx.step

    def speak(self, ctx: Context) -> None:
        belief, act = ctx.belief, ctx.act
        topic = choose_topic(belief, act, self.report_cycles)
        if announced := self._announced:
            self._pass, self._pass_step, self._announced = announced, belief.step, None
            receiver, target = announced
            ctx[Attention].watch(target)
            if act.speech:
                return
            if topic == Topic.KICK:
                act.say(PASS.encode(*ball_next(belief, act), receiver, *target))
            else:
                act.say(INTENT.encode(receiver, *target))
        elif topic:
            self._tell(ctx, topic)
        elif self.stamina_cycles and not act.speech and (belief.step + 3 * belief.me) % self.stamina_cycles == 0:
            act.say(STAMINA.encode(ctx.me.stamina / ctx.params.stamina_max))
        elif self._mark or self._told_mark:
            self._tell_claim(ctx)
        if self.claims and belief.step % 8 == 0:
            for mate in [mate for mate in self.claims if belief.step - self._claimed_at[mate] > 2 * self.claim_cycles]:
                del self.claims[mate]

    def _tell(self, ctx: Context, topic: int) -> None:
        belief, act = ctx.belief, ctx.act
        if topic == Topic.KICK:
            act.say(KICK.encode(*ball_next(belief, act)))
        elif topic == Topic.BALL:
            act.say(BALL.encode(*ball_next(belief, act), belief.ball.error, belief.ball.age + 1))
        else:
            first = worth_telling(belief, -1)
            second = worth_telling(belief, first[0])
            act.say(OPPONENTS.encode(first[0] - THEIRS, *first[1:], second[0] - THEIRS, *second[1:]))

    def _tell_claim(self, ctx: Context) -> None:
        """A change is told at once. Repeats go by a rota, since only one speaker is heard in a cycle."""
        if ctx.step > self._mark_step + 1:
            self._mark = 0
        changed = self._mark != self._told_mark and ctx.step - self._told_step > 4
        if not ctx.act.speech and (changed or (ctx.step + 3 * ctx.me.number) % self.claim_cycles == 0):
            self._told_mark, self._told_step = self._mark, ctx.step
            ctx.act.say(CLAIM.encode(self._mark, self._mark_distance))

    def _hear_claim(self, ctx: Context, speaker: int, opponent: int, distance: float) -> None:
        """Of two who claim one man the nearer stays, or else the lower number. If I stay, I say my claim again."""
        self.claims.pop(speaker, None)
        if opponent and opponent == self._mark and (self._mark_distance, ctx.me.number) < (distance, speaker):
            self._told_mark = NEVER
        elif opponent:
            self.claims[speaker], self._claimed_at[speaker] = opponent, ctx.step

    def hear(self, ctx: Context, speaker: int, message: Message, values: list[float]) -> None:
        belief = ctx.belief
        if message is KICK or message is PASS:
            x, y, vx, vy = values[:4]
            hear_ball(belief, x, y, vx, vy, 0.03 if message is KICK else 0.05, 0, speaker - 1)
        elif message is BALL:
            x, y, vx, vy, error, age = values
            hear_ball(belief, x, y, vx, vy, error + 0.03, int(age), -1)
        elif message is OPPONENTS:
            for number, x, y, age in (values[:4], values[4:]):
                if number:
                    hear_player(belief, int(number) + THEIRS, x, y, 0.15 + 0.2 * age, int(age))
        elif message is STAMINA:
            belief.players[speaker - 1].stamina = values[0] * ctx.params.stamina_max
        elif message is CLAIM:
            self._hear_claim(ctx, speaker, int(values[0]), values[1])
        elif message is PLAY:
            self.play_call = ctx.step, speaker, *map(int, values)
        if message is PASS or message is INTENT:
            self._pass, self._pass_step = (int(values[-3]), Vec(values[-2], values[-1])), ctx.step
        elif message is KICK:  # he has changed his mind, or the receiver has the ball
            self._pass = None


def talk(ctx: Context) -> None:
    """The habit that fills the speech and attention channels. It comes before `look_around`."""
    ctx[Talk].speak(ctx)


def listen(ctx: Context, senses: Senses) -> None:
    text = senses.heard
    if text and (message := MESSAGES.get(text[0])) and (values := message.decode(text)):
        ctx[Talk].hear(ctx, senses.speaker, message, values)
