"""The announcements on an event's page."""

from collections.abc import Sequence

from django import template

from tournaments.models import Tournament

register = template.Library()


@register.filter
def announcements(sections: Sequence[Tournament]) -> list[tuple[str, list[str]]]:
    """Each text once, with the names of the sections that show it; with none if they all do."""
    meant_for: dict[str, list[str]] = {}
    for section in sections:
        meant_for.setdefault(section.announcement, []).append(section.section)
    return [(text, names if len(meant_for) > 1 else []) for text, names in meant_for.items() if text]
