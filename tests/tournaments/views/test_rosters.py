from django.urls import reverse

from tests.league import league, team
from tests.playing import entry


def test_cells_pasted_on_a_teams_page_go_to_that_roster_whatever_their_clubs(db, desk, organiser):
    tournament = league(organiser, 2)
    brig, cells = team(tournament, "Brig"), {"text": "Name\tClub\nAl Ames\tRook\n"}
    address = reverse("import-entries", args=[tournament.slug], query={"typed": 1, "team": brig.pk})
    preview = desk.post(address, cells).context["preview"]
    desk.post(address, cells | preview.places | {"layout": preview.layout, "shown": preview.shown, "add": "yes"})
    page = reverse("manage-team", args=[tournament.slug, brig.pk])
    desk.post(page, {"up": entry(tournament, "Al Ames").pk})
    desk.post(page, {"drop": entry(tournament, "Brig, Ada").pk})
    assert [place.entry.name for place in brig.team.roster.all()] == ["Brig, Bo", "Al Ames", "Brig, Cy"]
    assert (tournament.competitors.count(), entry(tournament, "Al Ames").club) == (2, "Rook")
