"""A player's token and name. These tags are built in: no template loads them."""

from typing import Protocol

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from config.common.web import tags

register = template.Library()
# The released library `look` is now this module, so it must still offer these.
register.tags |= tags.register.tags
register.filters |= tags.register.filters


class Somebody(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def colour(self) -> str: ...
    @property
    def initial(self) -> str: ...


@register.simple_tag
def token(who: Somebody) -> SafeString:
    return format_html(
        '<span class="token c-{}" aria-hidden="true">{}</span>', who.colour, who.initial
    )


@register.simple_tag
def person(who: Somebody) -> SafeString:
    return format_html('<span class="person">{}<bdi>{}</bdi></span>', token(who), who.name)
