"""A batch of ink is posted as JSON. Nobody types it, so a bad one is simply refused."""

import json
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest

from games.rules import ink

LONGEST_BATCH_BYTES = 10 * ink.MOST_IN_A_BATCH


def read_batch(request: HttpRequest) -> tuple[list[Any], int]:
    """The marks, and how much ink they use."""
    try:
        marks = json.loads(request.read(LONGEST_BATCH_BYTES))
    except (ValueError, RecursionError) as error:
        raise BadRequest from error
    if (size := ink.size(marks)) is None or size > ink.MOST_IN_A_BATCH:
        raise BadRequest
    return marks, size


def read_last_number(request: HttpRequest) -> int:
    after = request.GET.get("after", "0")
    if not (after.isascii() and after.isdigit() and len(after) < 10):
        raise BadRequest
    return int(after)
