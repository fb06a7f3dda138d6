"""`{% remember totals screen.seat %}…{% endremember %}` renders once for each set of values.

The block sees the named values and nothing else, as copies made from its key. So it cannot be out
of date, nor show one viewer what was meant for another. `ways.slug` names that part of each item.
"""

import json
from dataclasses import is_dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Any
from uuid import UUID

from django import template
from django.template.base import Parser, Token
from django.utils.functional import Promise
from django.utils.translation import get_language

from games.models import Seat

MOST_BLOCKS = 4000
DECIMAL = ""  # No template can ask for this name.
Names = dict[str, "Names"]
register = template.Library()


class Copy(dict[str, Any]):
    """Stands for a dictionary or for an object."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


def _plain(value: object) -> object:
    if isinstance(value, Seat):
        return {
            "index": value.index,
            "name": value.name,
            "colour": value.colour,
            "initial": value.initial,
        }
    if is_dataclass(value):
        return vars(value)
    if isinstance(value, Decimal):
        return {DECIMAL: str(value)}
    if isinstance(value, UUID | Promise):
        return str(value)
    if isinstance(value, range):
        return list(value)
    raise TypeError(f"Cannot remember a {type(value).__name__}: name the parts that are used.")


def _copy(fields: dict[str, Any]) -> Copy | Decimal:
    return Decimal(fields[DECIMAL]) if DECIMAL in fields else Copy(fields)


_write = json.JSONEncoder(default=_plain, separators=(",", ":"), check_circular=False).encode
_read = json.JSONDecoder(object_hook=_copy).decode


def _pick(value: Any, names: Names) -> Any:
    if callable(value):
        value = value()
    if value is None or not names:
        return value
    if isinstance(value, list):
        return [_pick(each, names) for each in value]
    if isinstance(value, dict):
        return {name: _pick(value[name], parts) for name, parts in names.items()}
    return {name: _pick(getattr(value, name), parts) for name, parts in names.items()}


@lru_cache(MOST_BLOCKS)
def _rendering(block: "Block", language: str, key: str) -> list[str]:
    """Empty until the block has been rendered for this key."""
    return []


class Block(template.Node):
    def __init__(self, names: Names, nodelist: template.NodeList) -> None:
        self.names, self.nodelist = names, nodelist

    def render(self, context: template.Context) -> str:
        key = _write({name: _pick(context.get(name), parts) for name, parts in self.names.items()})
        rendering = _rendering(self, get_language(), key)
        if not rendering:
            rendering.append(self.nodelist.render(context.new(_read(key))))
        return rendering[0]


@register.tag
def remember(parser: Parser, token: Token) -> Block:
    names: Names = {}
    for path in token.split_contents()[1:]:
        branch = names
        for name in path.split("."):
            branch = branch.setdefault(name, {})
    nodelist = parser.parse(("endremember",))
    parser.delete_first_token()
    return Block(names, nodelist)
