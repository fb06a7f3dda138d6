"""What pages of any app may show of games. These are built in: no template loads them."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from config.common.web.tags import icon
from games.models.night import day
from games.sheets.registry import SHEETS

register = template.Library()
register.filter(day)


@register.simple_tag
def emblem(slug: str, size: str = "") -> SafeString:
    sheet = SHEETS[slug]
    colour = f"c-{sheet.colour}" if sheet.colour else ""
    return format_html('<span class="emblem {} {}">{}</span>', colour, size, icon(sheet.icon))
