"""What several of a tournament's answers share."""

from django import forms

from tournaments.rules.crosstable import Player, Result
from tournaments.views.api import shapes

RESULTS = {
    result: result.label.replace(" ", "").replace("½", "1/2").replace("–", "-").replace("−", "-") or None
    for result in Result
}


class RoundForm(forms.Form):
    round = forms.IntegerField(label="After this round; by default the last complete one", required=False, min_value=0)
    live = forms.BooleanField(label="Count the results so far of the round being played", required=False)


def entrant(player: Player) -> shapes.Entrant:
    return {
        "entry": player.id,
        "number": player.number,
        "name": player.name,
        "title": player.title,
        "federation": player.federation,
        "club": player.club,
        "rating": player.rating or None,
    }
