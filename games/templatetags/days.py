from django import template

from games.models.night import day

register = template.Library()
register.filter(day)
