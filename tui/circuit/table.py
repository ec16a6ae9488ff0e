"""A table: play cards, name the die, and see how it went."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from textual.binding import Binding, BindingType

from bayes_arcade.core.circuit.seat import Position
from bayes_arcade.core.circuit.session import RunSession
from bayes_arcade.core.circuit.table import FISTS, WALK
from bayes_arcade.core.wording import plural
from bayes_arcade.tui.bindings import pair
from bayes_arcade.tui.circuit import art, felt, words
from bayes_arcade.tui.circuit.base import LIVE_KEYS, LiveScreen
from bayes_arcade.tui.drawing.canvas import Area
from bayes_arcade.tui.drawing.palette import Ink
from bayes_arcade.tui.drawing.pictures import picture

# Frames count down. An answer tumbles, and then the bars swing. A call waits, and then pays or hurts.
ANSWER_FRAMES, SWING_FRAMES = 12, 6
REVEAL_FRAMES, OUTCOME_FRAMES = 21, 9
ROLLS_THAT_FIT = 20  # characters, in any row of the review
METHOD = (
    ("Split the leaders", "Play the card whose chance of a yes differs most between the two longest bars."),
    ("Then stop", "Once one die is far ahead, an unused play is worth more than another answer."),
    ("The shop", "Buy cards with more power than yours, and drop the weakest. Charms bend the rules."),
    (
        "Skill and luck",
        "Every move is graded against perfect play. With no mistake, a table is clean.",
    ),
)


class TableScreen(LiveScreen):
    """One cursor moves over the cards and the dice, and enter acts on whatever it is on."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *pair("left right", "across", "choose"),
        *pair("up down", "row", "row"),
        Binding("enter", "act", "play card"),
        Binding("space", "play", "play the card", show=False),
        Binding("x", "swap", "swap"),
        Binding("f", "fist", "fist"),
        *(Binding(str(card + 1), f"play({card})", show=False) for card in range(6)),
        *LIVE_KEYS,
    ]

    def __init__(self, run_session: RunSession) -> None:
        super().__init__(run_session)
        self.card, self.fist, self.call, self.move = 0, 0, 0, 0
        self.is_on_dice = False
        self._place_cursor()

    @property
    def position(self) -> Position:
        """What the player knows."""
        return self.run_session.seat.position

    @property
    def is_revealed(self) -> bool:
        """Whether the die has been named."""
        return self.run_session.run.stage != "table"

    def heading(self) -> str:
        heading = super().heading()
        with_room = f"{heading} · {self.position.terms.posting.room.lower()}"
        return with_room if len(with_room) + len(self.status()) + 5 <= self.app.size.width else heading

    def labels(self) -> Mapping[str, str]:
        labels = {"deck": "", "give_up": ""} if self.run_session.is_replay else {}
        if self.is_revealed:
            off = dict.fromkeys(("across", "play", "swap", "fist", "give_up"), "")
            return {**labels, **off, "row": "move", "act": "go on"}
        labels["act"] = "name die" if self.is_on_dice else "play card"
        if not self._swaps_left:
            labels["swap"] = ""
        return labels if self.position.terms.rules.fists else {**labels, "fist": ""}

    def working(self) -> str:
        sitting, position = self.run_session.run.sitting, self.position
        if sitting.review:
            lines = [f"{move.move}: {move.grade}. {move.why}" for move in sitting.review.moves]
            return "\n".join([*lines, f"In coins, with hearts at their price: {words.ledger(sitting)}."])
        charms = (f"{charm.name}: {charm.text}" for charm in self.run_session.run.charms)
        return "\n".join(filter(None, [words.special_rule(position), self._about_cursor(), *charms]))

    def on_mount(self) -> None:
        self.arcade.aside(partial(self.run_session.seat.coach.advise, ()))

    def action_across(self, step: int) -> None:
        if self.is_on_dice:
            self.call = (self.call + step) % len(self.position.table.calls)
        else:
            cards = self._open_cards()
            self.card = cards[(cards.index(self.card) + step) % len(cards)]

    def action_row(self, step: int) -> None:
        if review := self.run_session.run.sitting.review:
            self.move = (self.move + step) % len(review.moves)
        elif self._open_cards():
            self.is_on_dice = step < 0

    def action_swap(self) -> None:
        if self.is_on_dice:
            self.is_on_dice = False
        else:
            self.run_session.swap(self.card)
            self.tell_news()

    def action_fist(self) -> None:
        self.fist = 1 - self.fist

    def action_act(self) -> None:
        if self.is_revealed:
            self._go_on()
        elif self.is_on_dice:
            self.run_session.call(self.call)
            self._moved(REVEAL_FRAMES)
        else:
            self.action_play()

    def action_play(self, card: int | None = None) -> None:
        if self.is_revealed or (card or 0) >= len(self.position.terms.hand):
            return
        if card is None and self.is_on_dice:
            self.arcade.tell("Press enter to name this die.")
            return
        self.run_session.play(self.card if card is None else card, self.fist)
        self._moved(ANSWER_FRAMES)

    def draw(self, area: Area) -> None:
        run, position = self.run_session.run, self.position
        places = felt.arrange(area, len(position.terms.posting.answers), is_large=self.is_large)
        is_waiting = self.frame > (OUTCOME_FRAMES if self.is_revealed else SWING_FRAMES)
        if self.is_revealed and is_waiting:
            sitting = run.sitting
            before = (*run.sittings[:-1], replace(sitting, review=None))
            run = replace(run, hearts=sitting.terms.hearts, coins=run.coins - sitting.coins, sittings=before)
        art.purse(
            places.purse,
            replace(run, charms=()) if self.is_large else run,
            has_coins=not self.run_session.is_replay,
        )
        line = "..." if is_waiting else words.speech(self.run_session)
        beside = felt.host(places.host, position.terms.posting, line)
        if self.is_revealed and not is_waiting:
            self._draw_reveal(places, beside)
        else:
            self._draw_play(places, beside, is_waiting=is_waiting)
        if self.is_large:
            art.road(places.road, run)
            charms = [(charm.name, charm.text) for charm in run.charms]
            felt.notes(places.notes, [*charms, *METHOD][:5], "your charms" if charms else "how to play")

    def _draw_play(self, places: felt.Felt, beside: Area, *, is_waiting: bool) -> None:
        position, is_tumbling = self.position, is_waiting and not self.is_revealed
        terms, curve = position.terms, position.curve
        note, stakes = beside.above(-1)
        rule = words.special_rule(position)
        note.paragraph(
            "" if is_waiting and not rule else words.tip(self.run_session) or rule,
            Ink.BAD if rule else Ink.ACCENT,
        )
        # Until the answer lands, the plays must not give away whether it was refunded.
        before = Position(position.table, position.events[:-1]) if is_tumbling else position
        self._draw_stakes(stakes, before)

        test = None if self.is_on_dice or self.frame else position.open_plays[self.card, self.fist]
        chances, chosen = curve[-1], self.call if self.is_on_dice and not self.frame else None
        if self.is_revealed:
            chosen = self.frame // 2 % len(chances)
        elif self.frame:
            behind = min(self.frame / SWING_FRAMES, 1) ** 2
            chances = [now + (before - now) * behind for before, now in zip(*curve[-2:])]
        preview = None if test is None else position.preview(test)
        card = None if test is None else terms.hand[self.card]
        felt.dice(places.dice, position, felt.Bag(chances, chosen, card, preview, self.fist), self._click_die)
        if terms.rules.fog:
            felt.fog(places.curve)
        else:
            steps = len(position.answers) - (1 if is_tumbling else 0)
            felt.curve(places.curve, position, steps, preview if terms.rules.futures else None)
        felt.cup(places.cup, self.frame if is_waiting else 0)
        cursor = (None if test is None else self.card, self.fist)
        felt.hand(places.hand, position, cursor, self.frame if is_tumbling else 0, self._click_card)
        if not self.frame:
            places.talk.paragraph(self._about_cursor())

    def _draw_stakes(self, area: Area, position: Position) -> None:
        terms = position.terms
        room = terms.rules.answers - len(position.answers)
        left = position.plays_left
        x = area.spans(0, 0, ("▮" * left, Ink.ACCENT), ("▯" * (terms.rules.plays - left), Ink.DIM))
        notes = [f"{terms.rules.spare} coins each if unused"] if terms.rules.spare and left else []
        if any(card.is_free or card.refunds for card in terms.hand):
            notes.insert(0, f"at most {plural(room, 'more card')}" if room else "no more answers")
        x = area.text(x + 1, 0, plural(left, "play"), Ink.STRONG)
        if terms.rules.may_walk:
            walk = len(self.position.table.calls) - 1
            is_chosen = self.is_on_dice and self.call == walk
            start = area.right(0, f"[{WALK}]", Ink.CHOSEN if is_chosen else Ink.TEXT)
            area.part(start).on_click(lambda: self._click_die(walk))
            area = area.part(width=start - 1)
        stakes = words.stakes_of(terms.posting, terms.rules, terms.hearts)
        brief = stakes.replace(" coins, or costs ", ", or -").replace(" coins", "").replace("half a", "0.5")
        ways = [(notes, stakes), (notes, brief), (notes[:1], stakes), (notes[:1], brief), ([], brief)]
        texts = [("".join(f", {note}" for note in some), said) for some, said in ways]
        note, stakes = next((one for one in texts if x + len(" · ".join(one)) <= area.width), texts[-1])
        area.spans(x, 0, (f"{note} · ", Ink.DIM), (stakes, Ink.TEXT))

    def _draw_reveal(self, places: felt.Felt, beside: Area) -> None:
        seat, position = self.run_session.seat, self.position
        sitting = seat.sitting
        ink = Ink.GOOD if sitting.is_hit else Ink.BAD
        y = beside.paragraph(f"{words.truth(seat)} {words.payout(seat)}.", ink)
        beside.paragraph(words.judgement(sitting), Ink.TEXT, y)
        truth = seat.table.worlds[sitting.luck.world].answer
        shown = felt.Bag(position.chances, truth, truth=truth, call=sitting.call)
        felt.dice(places.dice, position, shown, lambda _: None)
        self._draw_outcome(places)
        lower = places.hand.joined(places.talk)
        rows = len(sitting.review.moves) if sitting.review else 0
        if lower.height > rows + 12:
            cards, lower = lower.above(lower.height - rows - 6, gap=1)
            felt.hand(cards, position, (None, 0), 0, lambda _: None)
        listing, why = lower.above(min(rows, lower.height - 3), gap=1 if lower.height > rows + 3 else 0)
        felt.moves(listing, seat, self.move, self._click_move)
        y = why.paragraph(self._about_move(), Ink.TEXT)
        why.text(0, max(y, min(why.height - 1, y + 1)), words.on_average(sitting), Ink.DIM)

    def _draw_outcome(self, places: felt.Felt) -> None:
        """Coins pile up, or a heart breaks."""
        is_hit, place = self.run_session.run.sitting.is_hit, places.curve
        if self.is_large:
            chart, place = (places.curve, places.cup) if places.cup.width > 12 else places.curve.above(-5)
            felt.curve(chart, self.position, len(self.position.answers), None)
        stages = art.COINS if is_hit else art.BREAKING
        stage = stages[min((OUTCOME_FRAMES - self.frame) * len(stages) // OUTCOME_FRAMES, len(stages) - 1)]
        is_roomy = place.width > 2 * len(stage[0]) and place.height > 2 * len(stage)
        zoom = 2 if is_roomy and not is_hit else 1
        place = place.centred(zoom * len(stage[0]), zoom * len(stage))
        picture(place, (0, 0), stage, Ink.YELLOW if is_hit else Ink.BAD, zoom)

    def _about_move(self) -> str:
        seat = self.run_session.seat
        why = seat.sitting.review.moves[self.move].why if seat.sitting.review else ""
        if self.move >= len(seat.position.answers):
            return why
        rolls, _ = words.working(seat, self.move)
        return f"{why} The rolls: {rolls}." if len(rolls) > ROLLS_THAT_FIT else why

    def _about_cursor(self) -> str:
        position = self.position
        if self.is_on_dice:
            return words.about_call(position, self.call)
        terms, preview = position.terms, position.preview(position.open_plays[self.card, self.fist])
        card, yes = terms.hand[self.card], words.times_in_100(preview.yes)
        asked = f", to the {FISTS[self.fist]} fist" if terms.rules.fists else ""
        parts = [f"{card.title}{asked}, {words.about_card(card)}"]
        if not terms.rules.fog:
            parts.append(f"Expect a yes {yes}.")
        if terms.rules.echo and len(position.answers) == 1:
            parts.append("It may be only an echo.")
        if words.tip(self.run_session):
            parts.append("Enter plays it.")
        if self._swaps_left:
            parts.append(f"Before you play, x swaps it ({self._swaps_left} left).")
        return " ".join(parts)

    @property
    def _swaps_left(self) -> int:
        sitting = self.run_session.run.sitting
        return 0 if sitting.played else len(sitting.pile)

    def _open_cards(self) -> list[int]:
        return sorted({card for card, _ in self.position.open_plays})

    def _place_cursor(self) -> None:
        """On the next card or, if none could help, the likeliest die. After the call, the worst move."""
        cards, chances = self._open_cards(), self.position.chances
        self.call = chances.index(max(chances))
        self.is_on_dice = not cards or max(chances) >= words.SURE
        self.card = next((card for card in cards if card >= self.card), cards[0] if cards else 0)
        if review := self.run_session.run.sitting.review:
            worst = max(review.moves, key=lambda move: move.loss)
            self.move = len(review.moves) - 1 if worst.grade == "best" else review.moves.index(worst)

    def _moved(self, frames: int) -> None:
        self.tell_news()
        self._place_cursor()
        self.animate_frames(frames)

    def _go_on(self) -> None:
        self.run_session.go_on()
        if self.run_session.is_replay:
            self.arcade.back()
        else:
            self.follow()

    def _click_card(self, card: int) -> None:
        if card == self.card and not self.is_on_dice:
            self.action_play()
        elif card in self._open_cards():
            self.card, self.is_on_dice = card, False

    def _click_die(self, call: int) -> None:
        if call == self.call and self.is_on_dice:
            self.action_act()
        else:
            self.call, self.is_on_dice = call, True

    def _click_move(self, move: int) -> None:
        self.move = move
