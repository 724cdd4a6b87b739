import pytest
from django.urls import reverse

from players.shared.refusals import Refused
from tests.factories import field, store
from tournaments.actions.creating import create_tournament
from tournaments.actions.rounds import pair
from tournaments.actions.settings import change_settings
from tournaments.forms.settings import NewTournamentForm, SettingsForm
from tournaments.rules.format import ROUND_ROBIN

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("system", "stored"),
    [("round-robin", {"cycles": 3}), ("swiss", {}), ("double-round-robin", {"swap_rounds": False})],
)
def test_only_the_options_of_the_chosen_format_are_kept(system, stored):
    typed = {"round-robin-cycles": "3", "round-robin-games": "1", "double-round-robin-swap_rounds": "False"}
    form = NewTournamentForm({"name": "Blitz", "system": system, **typed})
    assert form.is_valid()
    assert create_tournament(None, **form.settings()).format_options == stored


def test_options_change_the_rounds_until_round_1_is_paired(client, organiser):
    tournament = store(field(4)._replace(format=ROUND_ROBIN.with_options(games=2), rounds=3), organiser)
    change_settings(tournament, None, format_options={"cycles": 3})
    assert (tournament.rounds_planned, tournament.format_options) == (9, {"cycles": 3, "games": 2})
    assert "Cycles: 3" in tournament.log.first().after_text
    with pytest.raises(Refused, match="Cycles: 0 is not possible"):
        change_settings(tournament, None, format_options={"cycles": 0})
    pair(tournament, None, 1, confirmed=True)
    with pytest.raises(Refused, match="rest on this setting: Cycles"):
        change_settings(tournament, None, format_options={"cycles": 2})
    tournament.refresh_from_db()
    assert SettingsForm(tournament)["round-robin-cycles"].value() == 3
    client.force_login(organiser)
    assert "Games in each round" in client.get(reverse("settings", args=[tournament.slug])).text
