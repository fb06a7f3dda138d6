import json
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def move(context: template.Context, kind: str, **values: Any) -> SafeString:
    """The attributes that make a button or a form send a move for the round on show."""
    sent = {"kind": kind, "round": context.get("index") or 0, **values}
    return format_html('hx-post="{}" hx-vals="{}"', context["live"]["url"], json.dumps(sent))


@register.simple_tag(takes_context=True)
def refusal(context: template.Context, *field: object) -> str:
    """The last entry's refusal, if it concerns this part of the sheet."""
    refused = context.get("refusal")
    if refused is None or refused.field != "-".join(map(str, field)):
        return ""
    return format_html('<p class="refusal" role="alert">{}</p>', refused.message)


@register.simple_tag
def live_attributes(live: dict[str, Any]) -> SafeString:
    """Makes an element the part of its page that follows changes."""
    return format_html('data-url="{url}" data-feed="{feed}" data-pulse="{pulse}"', **live)
