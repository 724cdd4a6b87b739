"""Links from a staff page to the same page of the event's other sections."""

from django import template
from django.http import HttpRequest
from django.urls import reverse

from tournaments.models import Tournament

register = template.Library()


@register.filter
def same_page_in_sections(request: HttpRequest, tournament: Tournament) -> list[tuple[Tournament, str]]:
    """A page about one round or player leads to the other section's rounds or desk, as does one that it may lack."""
    match = request.resolver_match
    assert match is not None
    assert match.url_name is not None
    nearest = "manage-rounds" if "number" in match.kwargs else "desk"
    same = match.url_name if request.method == "GET" and match.kwargs.keys() == {"slug"} else nearest
    sections = sorted([tournament, *tournament.siblings()], key=lambda section: section.pk)
    return [
        (each, reverse(same if each.for_teams == tournament.for_teams else nearest, args=[each.slug]))
        for each in sections
    ]
