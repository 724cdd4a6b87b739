from datetime import date

from django.apps import AppConfig
from django.utils.formats import date_format
from django.utils.translation import get_language, gettext, ngettext

from players.shared.languages import ask_language_with
from players.shared.messages import translate_with


def _write_day(day: date) -> str:
    """Files are written with no language active, and take the ISO form."""
    return date_format(day, gettext("j M Y")) if get_language() else day.isoformat()


class PlayersConfig(AppConfig):
    name = "players"

    def ready(self) -> None:
        translate_with(lambda one, many, count: ngettext(one, many, count) if many else gettext(one), _write_day)
        ask_language_with(get_language)
