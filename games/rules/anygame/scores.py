"""Scores as people type them: `-3`, `21,7`, `12+7-3`. They are parsed, never evaluated."""

import re
from decimal import Decimal

from config.common.text import normalize

from ..phrases import RuleError, gettext_noop

NUMBER = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)"
SUM = re.compile(rf"[+-]*{NUMBER}(?:[+-]+{NUMBER})*[+-]*")
TERM = re.compile(rf"([+-]*)({NUMBER})")
SPELLINGS = str.maketrans("−–—,", "---.")
LONGEST = 200
LIMIT = 10**8
DECIMALS = 4


def parse_score(typed: str) -> Decimal | None:
    """A blank gives None, which is not the same as zero."""
    text = typed.strip()
    if len(text) <= LONGEST:
        text = normalize("NFKC", text).translate(SPELLINGS).strip()
    text = re.sub(r" *([+-]) *", r"\1", text) if len(text) <= LONGEST else "too long"
    if not text.strip("+-"):
        return None
    if not SUM.fullmatch(text):
        raise RuleError("score", gettext_noop("Enter a number, or a sum such as 12+7-3."))
    terms = [Decimal(digits) * (-1) ** signs.count("-") for signs, digits in TERM.findall(text)]
    total = sum(terms, Decimal(0))
    check_size(*terms, total)
    return total


def check_size(*values: Decimal) -> None:
    if any(abs(value) >= LIMIT or value != round(value, DECIMALS) for value in values):
        raise RuleError(
            "score_size", gettext_noop("A score has at most eight digits and four decimals.")
        )
