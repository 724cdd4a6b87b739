"""The form for one casual game."""

from datetime import date
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.urls import reverse_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.actions.matching import search_players, store_players
from players.formats.facts import BadValue, read_name
from players.models import Player
from players.rules.names import same_name
from players.rules.people import PersonDetails
from ratings.actions.casual import NewGame
from ratings.models import LISTS, CasualGame
from ratings.models.casual import RESULTS
from ratings.rules.rows import is_fide

SIDES = ("white", "black")
NEW = "new"
_MOST_NAMESAKES = 50


def name_field(label: Any, side: str) -> forms.CharField:
    suggesting = {
        "list": f"{side}-names",
        "autocomplete": "off",
        "hx-get": reverse_lazy("casual-game-names"),
        "hx-trigger": "input changed delay:150ms",
        "hx-target": f"#{side}-names",
        "hx-sync": "this:replace",
    }
    return forms.CharField(label=label, max_length=300, widget=forms.TextInput(suggesting))


class DayAndListForm(forms.Form):
    day = forms.DateField(label=_("Day"), initial=date.today, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    rating_list = forms.ChoiceField(label=_("List"), choices=[each for each in LISTS.items() if not is_fide(each[0])])


class CasualGameForm(DayAndListForm):
    """A name that is not plainly one public player's adds a question to the form: who is meant?"""

    white = name_field(_("White"), "white")
    black = name_field(_("Black"), "black")
    result = forms.TypedChoiceField(choices=RESULTS, coerce=int)

    def __init__(self, user: User, *args: Any, game: CasualGame | None = None, **options: Any) -> None:
        if game:
            names = {side: getattr(game, side).particulars for side in SIDES}
            options["initial"] = names | {"day": game.day, "rating_list": game.rating_list}
        super().__init__(*args, **options)
        self.user, self.game = user, game
        self.people: dict[str, Player | PersonDetails] = {}
        self.questions: dict[str, dict[str, str]] = {}  # by side: the possible answers, with their words

    def clean(self) -> None:
        for side in SIDES:
            if typed := self.cleaned_data.get(side):
                try:
                    self._identify(side, typed)
                except BadValue as error:
                    self.add_error(side, str(error))

    def _identify(self, side: str, typed: str) -> None:
        before: Player | None = getattr(self.game, side, None)
        if before and typed == before.particulars:
            self.people[side] = before
            return
        name = read_name(typed.partition(" · ")[0])
        found = search_players(name, self.user, _MOST_NAMESAKES)
        meant = [each for each in found if each.particulars == typed != name]
        meant = meant or [each for each in found if same_name(each.name, name)]
        options: dict[str, Player | PersonDetails] = {str(each.pk): each for each in meant or found[:8]}
        options[f"{NEW}:{name}"] = PersonDetails(name)
        answer = options.get(self.data.get(f"{side}_is", ""))
        if answer or (len(meant) == 1 and meant[0].public):
            self.people[side] = answer or meant[0]
        if answer or side not in self.people:
            self.questions[side] = {value: _label(option) for value, option in options.items()}
        if side not in self.people:
            self.add_error(side, gettext("Say who this is, and choose the result again."))

    def sides(self) -> list[tuple[forms.BoundField, dict[str, str], str]]:
        """Each name's field, the answers to its question, and the one that was given."""
        return [(self[side], self.questions.get(side, {}), self.data.get(f"{side}_is", "")) for side in SIDES]

    def new_game(self) -> NewGame:
        """Adds those who are new to the registry, so it belongs in the transaction that stores the game."""
        white, black = (
            person if isinstance(person, Player) else store_players([person], self.user, [None])[0]
            for person in map(self.people.__getitem__, SIDES)
        )
        return NewGame(self.cleaned_data["day"], white, black, self.cleaned_data["result"])


def _label(option: Player | PersonDetails) -> str:
    if not isinstance(option, Player):
        return gettext("A new player, %(name)s, who becomes public") % {"name": option.name}
    return (
        option.particulars if option.public else gettext("%(name)s, who becomes public") % {"name": option.particulars}
    )
