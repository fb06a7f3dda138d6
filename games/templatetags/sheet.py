import json
from collections.abc import Sequence
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.models import Night, Seat
from games.models.session import sheet_url
from games.presenters.requests import requests_for

register = template.Library()


@register.simple_tag(takes_context=True)
def move(context: template.Context, kind: str, **values: Any) -> SafeString:
    """The attributes that make a button or a form send a move for the round and deal on show."""
    deal = getattr(context.get("detail"), "deal", "")
    sent = {"kind": kind, "round": context.get("index") or 0, **({"deal": deal} if deal else {})}
    sent |= values
    return format_html('hx-post="{}" hx-vals="{}"', context["live"]["url"], json.dumps(sent))


@register.simple_tag(takes_context=True)
def refusal(context: template.Context, *field: object) -> str:
    """The last entry's refusal, if it concerns this part of the sheet."""
    refused = context.get("refusal")
    if refused is None or refused.field != "-".join(map(str, field)):
        return ""
    return format_html('<p class="refusal" role="alert">{}</p>', refused.message)


@register.inclusion_tag("games/phones/requests.html", takes_context=True)
def phone_requests(context: template.Context, night: Night) -> dict[str, Any]:
    """Who is waiting for the viewer, on a page that has `viewer`."""
    page = {name: context.get(name) for name in ("request", "csrf_token", "session", "keeper")}
    return {**page, "requests": requests_for(context["viewer"], night)}


@register.simple_tag
def live_attributes(live: dict[str, Any]) -> SafeString:
    """Makes an element the part of its page that follows changes."""
    return format_html('data-url="{url}" data-feed="{feed}" data-pulse="{pulse}"', **live)


def _deal_url(context: template.Context) -> str:
    return f"{sheet_url(context['session'].uuid)}{context['detail'].deal}/"


@register.simple_tag(takes_context=True)
def picture(context: template.Context, *name: object) -> str:
    """The address of one of the round's pictures."""
    return f"{_deal_url(context)}pictures/{'-'.join(map(str, name))}/"


@register.simple_tag(takes_context=True)
def drawing(context: template.Context, seat: Seat, pixels: int = 500) -> SafeString:
    return format_html(
        '<canvas class="drawing" width="{0}" height="{0}" role="img" aria-label="{1}"'
        ' data-ink="{2}" data-deal="{3}" data-seat="{4}"></canvas>',
        pixels,
        _("Drawing by %(name)s") % {"name": seat.name},
        f"{_deal_url(context)}ink/",
        context["detail"].deal,
        seat.index,
    )


@register.simple_tag
def word_buttons(words: Sequence[str], keys: Sequence[tuple[int, bool]]) -> SafeString:
    """A guess is a number, so one that is used is gone from every card."""
    return format_html_join(
        "",
        '<button type="button" name="number" value="{0}" {1}><b>{0}</b> <bdi>{2}</bdi></button>',
        (
            (n, "" if free else "disabled", word)
            for (n, free), word in zip(keys, words, strict=True)
        ),
    )


@register.simple_tag
def number_buttons(keys: Sequence[tuple[int, bool]]) -> SafeString:
    key = '<button class="choice key" name="number" value="{0:d}">{0:d}</button>'
    gone = '<span class="key gone"></span>'
    return mark_safe("".join(key.format(number) if free else gone for number, free in keys))
