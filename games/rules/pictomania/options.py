"""Pictomania's house rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from ..moves import is_whole
from ..options import ROUNDS, one_of, text, whole_number
from ..phrases import RuleError, gettext_noop

# By head count. The bonus tokens default to the same values; only their count is confirmed.
BOX_TOKENS = {3: (2, 1), 4: (2, 1, 1), 5: (3, 2, 1, 1), 6: (3, 2, 1, 1, 1)}
TOKEN_VALUES = range(1, 10_000)
LEVELS = range(1, 5)
RISING, ANY_LEVEL = "rising", "any"
SECOND_EDITION = {"rounds": 4, "cards": 3}


@dataclass(frozen=True)
class PictomaniaOptions:
    rounds: int
    scoring_tokens: tuple[int, ...]
    bonus_tokens: tuple[int, ...]
    unguessed_sheep: str
    cards: int
    deck: str
    deck_name: str
    level: str
    without_box: bool

    @property
    def deciding_round(self) -> bool:
        return False

    @classmethod
    def read(cls, raw: Mapping[str, object], head_count: int) -> Self:
        return cls(
            rounds=whole_number(raw, "rounds", 5, ROUNDS),
            scoring_tokens=_tokens(raw, "scoring_tokens", head_count),
            bonus_tokens=_tokens(raw, "bonus_tokens", head_count),
            unguessed_sheep=one_of(raw, "unguessed_sheep", ("penalty", "zero")),
            cards=one_of(raw, "cards", (6, 3)),
            deck=text(raw, "deck"),
            deck_name=text(raw, "deck_name"),
            level=one_of(raw, "level", (RISING, ANY_LEVEL, *map(str, LEVELS))),
            without_box=one_of(raw, "without_box", (False, True)),
        )

    def level_in(self, round_index: int) -> int | None:
        if self.level == RISING:
            return LEVELS[round_index * len(LEVELS) // self.rounds]
        return None if self.level == ANY_LEVEL else int(self.level)


def tokens_for(chosen: tuple[int, ...], head_count: int) -> tuple[int, ...]:
    """Use the box's tokens if the head count has changed since these were chosen."""
    return chosen if len(chosen) == head_count - 1 else BOX_TOKENS[head_count]


def _tokens(raw: Mapping[str, object], name: str, head_count: int) -> tuple[int, ...]:
    tokens = raw.get(name, BOX_TOKENS[head_count])
    if (
        not isinstance(tokens, list | tuple)
        or len(tokens) != head_count - 1
        or not all(is_whole(token) and token in TOKEN_VALUES for token in tokens)
    ):
        raise RuleError(
            "house_rule",
            gettext_noop(
                "“%(name)s” must be %(count)s whole numbers from 1 to %(most)s, "
                "one fewer than there are players."
            ),
            field=name,
            name=name,
            count=head_count - 1,
            most=TOKEN_VALUES[-1],
        )
    return tuple(sorted(tokens, reverse=True))
