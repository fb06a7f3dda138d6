"""From judged piles and the finishing order to points."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..phrases import Reason, gettext_noop, reason
from ..protocol import Scores

Verdicts = Sequence[tuple[int, bool]]  # guesser and whether they were right, earliest first


@dataclass(frozen=True)
class Payout:
    """Only the drawings in `piles` are scored, so that points can be shown during the reveal."""

    players: Sequence[int]
    piles: Mapping[int, Verdicts]
    scoring_tokens: Sequence[int]
    bonuses: Mapping[int, int]
    spare_unguessed_sheep: bool

    def earned(self, drawer: int) -> dict[int, int]:
        right = [seat for seat, is_right in self.piles.get(drawer, ()) if is_right]
        return dict(zip(right, self.scoring_tokens, strict=False))

    def unearned(self, drawer: int) -> int:
        return sum(self.scoring_tokens) - sum(self.earned(drawer).values())

    @property
    def wrong_guesses(self) -> Counter[int]:
        return Counter(seat for pile in self.piles.values() for seat, right in pile if not right)

    @property
    def black_sheep(self) -> int | None:
        most = self.wrong_guesses.most_common(2)
        if not most or (len(most) == 2 and most[0][1] == most[1][1]):
            return None
        return most[0][0]

    def bonus(self, seat: int) -> Reason:
        token, guessed = self.bonuses[seat], bool(self.earned(seat))
        if seat == self.black_sheep and (guessed or not self.spare_unguessed_sheep):
            return reason(-token, gettext_noop("bonus counts minus: black sheep"))
        if not guessed:
            return reason(0, gettext_noop("bonus void: nobody guessed the drawing"))
        return reason(token, gettext_noop("bonus for finishing"))

    def scores(self) -> Scores:
        parts: dict[int, list[Reason]] = {seat: [] for seat in self.players}
        for drawer in self.piles:
            for place, (seat, token) in enumerate(self.earned(drawer).items()):
                first = gettext_noop("first to guess %(other)s")
                later = gettext_noop("guessed %(other)s")
                parts[seat].append(reason(token, later if place else first, other=drawer))
        for drawer in self.piles:
            if left := self.unearned(drawer):
                parts[drawer].append(reason(-left, gettext_noop("own tokens left")))
        for seat in self.bonuses:
            parts[seat].append(self.bonus(seat))
        return {seat: tuple(reasons) for seat, reasons in parts.items()}
