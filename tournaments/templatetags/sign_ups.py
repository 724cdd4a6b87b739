from django import template

from tournaments.models import Tournament
from tournaments.models.info import Info
from tournaments.models.sign_up import open_for_sign_ups

register = template.Library()


@register.filter
def sign_ups_to_approve(tournament: Tournament) -> int:
    return tournament.sign_ups.filter(entry=None).count()


@register.filter
def info_if_open(tournament: Tournament) -> Info | None:
    return open_for_sign_ups([tournament]).get(tournament)


@register.filter
def first_open(sections: list[Tournament]) -> Tournament | None:
    return next(iter(open_for_sign_ups(sections)), None)
