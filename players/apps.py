from django.apps import AppConfig
from django.utils.translation import get_language, gettext, ngettext

from players.shared.languages import ask_language_with
from players.shared.messages import translate_with


class PlayersConfig(AppConfig):
    name = "players"

    def ready(self) -> None:
        translate_with(lambda one, many, count: ngettext(one, many, count) if many else gettext(one))
        ask_language_with(get_language)
