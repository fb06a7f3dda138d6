"""Which sign divides a text's lines into cells."""

import re
from collections import Counter

SEPARATORS = "\t;,|"
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
SAMPLE_LINES = 200
MOST_TITLES = 5
# A whole cell such as `4,5`, between other signs.
DECIMAL = re.compile(r"(?<![^\t;|]) *+[-+]?[\d.]++,\d++ *+(?![^\t;|])")


def separator_of(text: str) -> str | None:
    """The sign that gives rows of a steady width, if one divides most lines."""
    if declared := SEPARATOR_LINE.match(text):
        return declared[1]
    unquoted = re.sub(r'"[^"]*"', "q", text[: 2**16])
    lines = [line for line in unquoted.split("\n") if line.strip()][:SAMPLE_LINES]
    signs = [sign for sign in SEPARATORS if _divides(sign, lines)]
    if len(signs) > 1:
        lines = [
            DECIMAL.sub("0", line) if DECIMAL.fullmatch(line) is None else line for line in lines
        ]
        signs = [sign for sign in signs if _divides(sign, lines)]
    signs = [sign for sign in signs if not _only_inside_cells(sign, signs, lines)] or signs
    # Titles say nothing about the table, so the signs are compared where all of them occur.
    table = lines[max((_first_line(sign, lines) for sign in signs), default=0) :]
    return max(signs, key=lambda sign: _rank(sign, table), default=None)


def _first_line(sign: str, lines: list[str]) -> int:
    return next((number for number, line in enumerate(lines) if sign in line), 0)


def _divides(sign: str, lines: list[str]) -> bool:
    if 2 * sum(sign in line for line in lines) > len(lines):
        return True
    # A short table can have more titles than rows. One comma a line may be no more than phrases.
    start = _first_line(sign, lines)
    counts = {line.count(sign) for line in lines[start:]}
    if start > MOST_TITLES or len(lines) - start < 2 or len(counts) > 1:
        return False
    return min(counts) > 0 and not (sign == "," and any(", " in line for line in lines[start:]))


def _only_inside_cells(sign: str, signs: list[str], lines: list[str]) -> bool:
    """Whether another sign divides the same lines, and also the header above them."""
    start = _first_line(sign, lines)
    above = lines[start - 1] if start else ""
    return any(
        (above.count(other) > 1 or re.search(rf"{re.escape(other)}(?! )", above))
        and all(other in line for line in lines if sign in line)
        for other in signs
    )


def _rank(sign: str, lines: list[str]) -> tuple[int, bool, float]:
    """The steadiest wins. Among equals a tab does, and then the sign that gives more cells."""
    counts = Counter(count for line in lines if (count := line.count(sign)))
    usual, steady = max(counts.items(), key=lambda item: item[::-1], default=(0, 0))
    # People put commas into cells far more often than the other signs.
    in_prose = sign == "," and any(", " in line or ";" in line for line in lines)
    return steady + counts.total(), sign == "\t", 0.5 if in_prose else usual
