"""The small pieces that every page is made of. They are built in: no template loads them."""

from decimal import ROUND_HALF_UP, Decimal
from typing import Protocol

import segno
from django import template
from django.templatetags.static import static
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


class Somebody(Protocol):
    name: str
    colour: str
    initial: str


@register.simple_tag
def token(who: Somebody) -> SafeString:
    return format_html(
        '<span class="token c-{}" aria-hidden="true">{}</span>', who.colour, who.initial
    )


@register.simple_tag
def person(who: Somebody) -> SafeString:
    return format_html('<span class="person">{}<bdi>{}</bdi></span>', token(who), who.name)


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("icons.svg"), name
    )


@register.simple_tag
def qr_code(link: str, label: str) -> SafeString:
    drawing = segno.make_qr(link).svg_inline(omitsize=True, border=3, light="#fff", svgclass=None)
    return format_html(
        '<div class="qr" role="img" aria-label="{}">{}</div>', label, mark_safe(drawing)
    )


@register.filter
def points(value: int | Decimal | float | None) -> str:
    """With a real minus sign, and no trailing zeros."""
    if value is None or value == "":
        return "–"
    exact = Decimal(str(value)).normalize() + 0
    return number_format(exact).replace("-", "−")


@register.filter
def signed(value: int | Decimal | float) -> str:
    return f"+{points(value)}" if value > 0 else points(value)


@register.filter
def rounded(value: Decimal | float | None) -> Decimal | None:
    if value is None:
        return None
    return Decimal(str(value)).quantize(Decimal("0.1"), ROUND_HALF_UP)
