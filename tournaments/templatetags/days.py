"""A tournament's days, as short as they can be written."""

from datetime import date

from django import template
from django.utils.dateformat import format as written
from django.utils.translation import gettext

register = template.Library()


@register.simple_tag
def days_text(first: date, last: date) -> str:
    end = written(last, gettext("j M Y"))
    if first == last:
        return end
    return f"{written(first, gettext('j M') if first.year == last.year else gettext('j M Y'))} – {end}"
