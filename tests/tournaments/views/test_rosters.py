import pytest
from django.urls import reverse

from players.actions.matching import store_players
from players.rules.people import PersonDetails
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


def preview_of(desk, tournament, text, **query):
    return desk.post(reverse("import-entries", args=[tournament.slug], query=query), {"text": text}).context


def test_a_name_typed_for_a_roster_is_taken_for_the_member_who_has_it(db, desk, organiser):
    tournament = league(organiser, 2)
    (member,) = store_players([PersonDetails("Al Ames")], organiser)
    shown = preview_of(desk, tournament, "Al Ames 1500", typed=1, team=team(tournament, "Brig").pk)
    assert [choice.player for choice in shown["choices"]] == [member]


@pytest.mark.parametrize(("second", "noted"), [("", []), ("Rook", [4])])
def test_an_empty_team_cell_is_noted_only_where_the_others_are_filled(db, desk, organiser, second, noted):
    text = f"Team\tName\nRook\tAl Ames\n{second}\tBo Bell\n\tCy Carr\nPawn\tDi Dunn\n"
    shown = preview_of(desk, league(organiser, 0), text)
    assert shown["rosters"] == [("Rook", 3, False), ("Pawn", 1, False)]
    assert [note.line for note in shown["preview"].found.warnings] == noted


def test_a_new_team_stands_out_among_those_that_are_entered(db, desk, organiser):
    shown = preview_of(desk, league(organiser, 2), "Team\tName\nBrig\tAl Ames\nBirg\tBo Bell\n")
    assert shown["rosters"] == [("Brig", 1, False), ("Birg", 1, True)]


def test_boards_and_team_names_are_read_as_people_write_them(db, desk, organiser):
    boards = ["Board 4", "3rd", "R1", "2.", "1 or 2", "#1"]
    teams = ["St Mary's", "St Mary’s"] * 3
    text = "Team\tBoard\tName\n" + "".join(
        map("{}\t{}\t{} Ames\n".format, teams, boards, ["Al", "Bo", "Cy", "Di", "Ed", "Flo"])
    )
    tournament = league(organiser, 0)
    preview = preview_of(desk, tournament, text)["preview"]
    assert [str(note.message) for note in preview.found.warnings] == [
        "“1 or 2” is no board, so the player is a reserve."
    ]
    answers = {"text": text, "layout": preview.layout, "shown": preview.shown, "add": "yes"}
    desk.post(reverse("import-entries", args=[tournament.slug]), answers | preview.places)
    roster = [place.entry.name.split()[0] for place in tournament.competitors.get().team.roster.all()]
    assert roster == ["Flo", "Di", "Bo", "Al", "Cy", "Ed"]
