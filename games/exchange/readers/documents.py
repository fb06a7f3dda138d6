"""Reads untrusted JSON within size limits, and checks the type of each value."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from config.common.files.limits import BadFileError, at_line
from config.common.names import tidy

from .. import limits
from ..history import BadGameError
from . import values

# An empty list or object takes far more memory than its two characters.
CONTAINER_WEIGHT = 2
CONTAINERS = (dict, list)
INNER_LENGTH = 10_000
_FLAT = rb'[^{}"\\]++|"(?:[^"\\]++|\\.)*+"'
USER_INFO = re.compile(rb'"userInfo"\s*:\s*\{(?:%s|\{(?:%s)*+\})*+\}' % (_FLAT, _FLAT))


def load_json(text: str) -> Any:
    limits.check_values(text.count(",") + CONTAINER_WEIGHT * (text.count("[") + text.count("{")))
    try:
        document = json.loads(text, strict=False, parse_constant=str)
    except RecursionError:
        limits.check_nesting(limits.NESTING + 1)
    except json.JSONDecodeError as error:
        raise BadFileError(at_line(error.lineno, _("The JSON is damaged or cut off."))) from error
    except ValueError as error:
        raise BadFileError(_("The file holds a number with thousands of digits.")) from error
    level, depth = [document], 0
    while level := [each for each in level if isinstance(each, CONTAINERS)]:
        limits.check_nesting(depth := depth + 1)
        level = [v for each in level for v in (each.values() if isinstance(each, dict) else each)]
    return document


def wrong_type(key: str) -> BadGameError:
    return BadGameError(_("“%(name)s” has the wrong kind of value.") % {"name": key})


class Node:
    """A JSON object. Whatever is missing or null is empty."""

    def __init__(self, fields: object) -> None:
        if not isinstance(fields, dict):
            raise BadGameError(_("An entry is not a JSON object."))
        self.fields: dict[str, Any] = fields

    def __contains__(self, key: str) -> bool:
        return self.fields.get(key) is not None

    def text(self, key: str) -> str:
        if (value := self.fields.get(key)) is None:
            return ""
        if isinstance(value, CONTAINERS):
            raise wrong_type(key)
        return values.storable(str(value))

    def name(self, key: str) -> str:
        text = self.text(key)
        return text and tidy(text)

    def flag(self, key: str, default: bool = False) -> bool:
        if isinstance(value := self.fields.get(key), bool):
            return value
        return self.text(key).lower() in ("true", "1", "1.0", "yes") if key in self else default

    def count(self, key: str, most: int = limits.MOST) -> int:
        text = self.text(key)
        return 0 if text in ("", "0") else values.count(text, most)

    def items(self, key: str) -> list[Any]:
        value = self.fields.get(key) or []
        if not isinstance(value, list):
            raise wrong_type(key)
        return value

    def entries(self, key: str) -> Iterator["Node"]:
        return map(Node, self.items(key))

    def entry(self, key: str) -> "Node":
        return Node(self.fields.get(key) or {})

    def inner(self, key: str) -> "Node":
        """An object that is written as JSON inside a string. A broken one is empty."""
        value = self.fields.get(key)
        if isinstance(value, str) and value.startswith("{") and len(value) <= INNER_LENGTH:
            with suppress(ValueError, RecursionError):
                value = json.loads(value)
        plain = value.items() if isinstance(value, dict) else ()
        return Node({name: each for name, each in plain if not isinstance(each, CONTAINERS)})


def without_user_info(content: bytes) -> bytes:
    """BG Stats puts its user's e-mail address there, which has no place in our database."""
    return USER_INFO.sub(rb'"userInfo":{}', content)
