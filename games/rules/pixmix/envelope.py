"""One envelope: what was written about it, and which of that counts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import zip_longest
from typing import Self

from ..moves import is_whole
from ..phrases import RuleError, gettext_noop
from . import matching
from .layers import Layer

PICTURES = 6
Line = tuple[int, int]  # a seat, and the position of one of its answers


class Standing(StrEnum):
    UNTICKED = "unticked"
    TICKED = "ticked"
    EXACT = "exact"
    VOTING = "voting"
    ALLOWED = "allowed"
    REFUSED = "refused"
    REPEATED = "repeated"


COUNTING = (Standing.TICKED, Standing.EXACT, Standing.ALLOWED)


@dataclass(frozen=True)
class Claim:
    """An author's claim that an answer is right. Naming a picture makes it a near answer."""

    picture: str | None = None
    challenged: bool = False
    withdrawn: bool = False
    official: bool = False  # The scorekeeper has found it, as written, in the box's list.


@dataclass(frozen=True)
class Judged:
    text: str
    standing: Standing
    picture: str | None
    votes: Mapping[int, bool]


@dataclass(frozen=True)
class Envelope:
    number: int
    pictures: tuple[str, ...] = ()
    synonyms: Mapping[str, str] = field(default_factory=dict)  # each with its official name
    answers: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    claims: Mapping[Line, Claim] = field(default_factory=dict)
    votes: Mapping[Line, Mapping[int, bool]] = field(default_factory=dict)
    counts: Mapping[int, int] = field(default_factory=dict)
    layers: tuple[Layer, ...] = ()  # only where the site fills it
    folds: bool = False  # Whether `matching.folded` counts. Older moves were judged without it.

    def filled(self, layers: Sequence[Layer]) -> Self:
        synonyms = {
            word: matching.tidy(layer.name)
            for layer in layers
            for words in layer.names.values()
            for word in words
        }
        named = self.with_pictures([layer.name for layer in layers], synonyms)
        return replace(named, layers=tuple(layers))

    def with_pictures(self, pictures: Sequence[str], synonyms: Mapping[str, str]) -> Self:
        names = tuple(matching.tidy(picture) for picture in pictures)
        if len(names) != PICTURES or not all(names):
            raise self._refusal(
                "six_pictures", gettext_noop("Envelope %(envelope)s must hold six pictures.")
            )
        keys = [matching.key(name) for name in names]
        for position, name in enumerate(names):
            if keys[position] in keys[:position]:
                raise self._refusal(
                    "picture_twice",
                    gettext_noop("Envelope %(envelope)s holds “%(picture)s” twice."),
                    picture=name,
                )
        if names == self.pictures:
            return self
        # Earlier ticks and votes were not about these names, so they are dropped.
        return replace(self, pictures=names, synonyms=synonyms, claims={}, votes={})

    def with_answers(self, seat: int, answers: Sequence[str]) -> Self:
        written = tuple(text for answer in answers if (text := matching.tidy(answer)))
        if len(written) > PICTURES:
            raise self._refusal(
                "too_many_answers",
                gettext_noop("%(player)s may write at most six answers for envelope %(envelope)s."),
                player=seat,
            )
        return replace(self, answers={**self.answers, seat: written})

    def with_late_answers(self, seat: int, answers: Sequence[str]) -> Self:
        """Ticks and votes stay with the lines that are unchanged, and so does a count above 0."""
        envelope = self.with_answers(seat, answers)
        pairs = zip_longest(self.answers.get(seat, ()), envelope.answers[seat])
        changed = {(seat, position) for position, (old, new) in enumerate(pairs) if old != new}
        return replace(
            envelope,
            claims={line: claim for line, claim in self.claims.items() if line not in changed},
            votes={line: votes for line, votes in self.votes.items() if line not in changed},
            counts={other: count for other, count in self.counts.items() if count or other != seat},
        )

    def would_shed_a_no(self, line: Line, picture: str | None) -> bool:
        """Whether claiming this picture would restart a vote in which somebody has said no."""
        claim, meant = self.claims.get(line), matching.exact(picture or "", self.pictures)
        return bool(claim and claim.picture != meant and not all(self.votes.get(line, {}).values()))

    def with_count(self, seat: int, count: object) -> Self:
        if not is_whole(count) or not 0 <= count <= PICTURES:
            raise self._refusal(
                "count",
                gettext_noop("%(player)s can have 0 to 6 right in envelope %(envelope)s."),
                player=seat,
            )
        return replace(self, counts={**self.counts, seat: count})

    def with_claim(self, line: Line, *, right: bool, picture: str | None = None) -> Self:
        seat, text = line[0], self._text(line)
        if self._named(matching.exact, text):
            raise self._refusal(
                "already_exact",
                gettext_noop(
                    "“%(answer)s” by %(player)s is an official name in envelope %(envelope)s "
                    "and counts already."
                ),
                player=seat,
                answer=text,
            )
        meant = matching.exact(picture or "", self.pictures)
        if right and self.pictures and meant is None:
            raise self._refusal(
                "not_in_envelope",
                gettext_noop(
                    "%(player)s claims “%(picture)s”, which is not in envelope %(envelope)s."
                ),
                player=seat,
                picture=picture or text,
            )
        # Votes survive unticking and ticking again, but not a change of the claimed picture.
        before = self.claims.get(line) or self._claim(line) or Claim(meant)
        claim = replace(before, withdrawn=not right)
        votes = self.votes
        if right and before.picture != meant:
            claim, votes = Claim(meant), {**votes, line: {}}
        return replace(self, claims={**self.claims, line: claim}, votes=votes)

    def with_challenge(self, line: Line, challenger: int) -> Self:
        claim = self._claim_to_judge(line, challenger)
        claims = {**self.claims, line: replace(claim, challenged=True)}
        return replace(self, claims=claims, votes={line: {}, **self.votes})

    def with_vote(self, line: Line, voter: int, *, agrees: bool) -> Self:
        envelope = self.with_challenge(line, voter)
        votes = {**envelope.votes[line], voter: agrees}
        return replace(envelope, votes={**envelope.votes, line: votes})

    def with_official(self, line: Line) -> Self:
        if self.pictures:
            raise self._refusal(
                "names_known", gettext_noop("The names of envelope %(envelope)s decide that.")
            )
        self._text(line)
        return replace(self, claims={**self.claims, line: Claim(official=True)})

    def judged(self, seat: int) -> list[Judged]:
        written = self.answers.get(seat, ())
        lines = [self._judge((seat, position)) for position in range(len(written))]
        scored: set[str] = set()
        # Exact answers are judged first, so that the near one is marked as the repeat.
        for position in sorted(
            range(len(lines)), key=lambda n: lines[n].standing != Standing.EXACT
        ):
            line = lines[position]
            subject = matching.key(line.picture or line.text)
            if subject in scored:
                lines[position] = replace(line, standing=Standing.REPEATED)
            elif line.standing in COUNTING:
                scored.add(subject)
        return lines

    def recognised(self, seat: int) -> list[str]:
        """The answers that count, as typed if the site's drawings have a name per language."""
        return [
            line.text if self.layers else line.picture or line.text
            for line in self.judged(seat)
            if line.standing in COUNTING
        ]

    def points(self, seat: int) -> int | None:
        if seat in self.counts:
            return self.counts[seat]
        return len(self.recognised(seat)) if seat in self.answers else None

    def _named(self, match: Callable[[str, Sequence[str]], str | None], text: str) -> str | None:
        name = match(text, [*self.pictures, *self.synonyms])
        return name if name is None or name in self.pictures else self.synonyms[name]

    def _judge(self, line: Line) -> Judged:
        text, votes = self._text(line), self.votes.get(line, {})
        folded = self._named(matching.folded, text) if self.folds else None
        if picture := self._named(matching.exact, text) or folded:
            return Judged(text, Standing.EXACT, picture, {})
        claim = self._claim(line)
        if claim is None:
            return Judged(text, Standing.UNTICKED, None, {})
        if claim.official:
            return Judged(text, Standing.EXACT, None, {})
        if claim.picture is None and not claim.challenged:
            standing = Standing.TICKED
        elif not votes:
            standing = Standing.VOTING
        else:
            standing = Standing.ALLOWED if all(votes.values()) else Standing.REFUSED
        return Judged(text, standing, claim.picture, votes)

    def _claim(self, line: Line) -> Claim | None:
        """What the author claimed or, failing that, what the site proposes."""
        if line in self.claims:
            return None if self.claims[line].withdrawn else self.claims[line]
        text = self._text(line)
        if self._named(matching.exact, text):
            return None
        proposed = self._named(matching.near, text)
        return Claim(proposed) if proposed else None

    def _claim_to_judge(self, line: Line, judge: int) -> Claim:
        if judge == line[0]:
            raise self._refusal(
                "own_answer",
                gettext_noop("Only the other players can judge an answer by %(player)s."),
                player=judge,
            )
        claim = self._claim(line)
        if claim is None:
            raise self._refusal("not_claimed", gettext_noop("That answer is not up for a vote."))
        return claim

    def _text(self, line: Line) -> str:
        seat, position = line
        written = self.answers.get(seat, ())
        if position not in range(len(written)):
            raise self.not_written(seat)
        return written[position]

    def not_written(self, seat: int) -> RuleError:
        return self._refusal(
            "not_written",
            gettext_noop("%(player)s did not write that answer for envelope %(envelope)s."),
            player=seat,
        )

    def _refusal(self, code: str, text: str, **values: object) -> RuleError:
        field = f"envelope-{self.number}"
        return RuleError(code, text, field=field, envelope=self.number, **values)
