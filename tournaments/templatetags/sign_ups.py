from django import template

from tournaments.models import Tournament

register = template.Library()


@register.filter
def sign_ups_to_approve(tournament: Tournament) -> int:
    return tournament.sign_ups.filter(entry=None).count()
