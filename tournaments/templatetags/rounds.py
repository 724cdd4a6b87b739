from django import template

from tournaments.models.games import round_to_enter

register = template.Library()
register.filter(round_to_enter)
