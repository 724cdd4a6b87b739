import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.league import begin, enter_teams, league, match_of, play_round, scores, team
from tests.playing import entry, ids, start
from tournaments.actions.results import enter_result
from tournaments.actions.teams.line_ups import release_line_ups, set_line_up
from tournaments.actions.teams.matches import forfeit_match
from tournaments.models import Team
from tournaments.models.games import seating_of
from tournaments.rules.crosstable import Result

pytestmark = pytest.mark.django_db


def rosters(tournament):
    teams = Team.objects.filter(entry__tournament=tournament)
    return {str(each): [place.entry.name for place in each.roster.all()] for each in teams}


def import_list(desk, tournament, text, **more):
    address = reverse("import-entries", args=[tournament.slug])

    def post(**fields):
        return desk.post(address, {"file": SimpleUploadedFile("teams.csv", text.encode()), **fields})

    preview = post().context["preview"]
    return post(layout=preview.layout, shown=preview.shown, add="yes", **preview.places, **more)


def link(tournament, name):
    return reverse("captain", args=[team(tournament, name).team.captain_key])


@pytest.mark.parametrize("heading", ["Captain", "Team captain:", "Mannschaftsführer", "Kapteinis"])
def test_a_captains_column_has_a_name_or_marks_a_player(desk, organiser, heading):
    tournament = league(organiser, 0)
    text = f"{heading};Team;Name\n;Rook;Al Ames\nx;Rook;Bo Bell\nMo Moss;Pawn;Di Dunn\n;Pawn;Ed Ek\n"
    import_list(desk, tournament, text)
    assert {str(each): each.captain for each in Team.objects.all()} == {"Rook": "Bo Bell", "Pawn": "Mo Moss"}
    assert rosters(tournament) == {"Rook": ["Al Ames", "Bo Bell"], "Pawn": ["Di Dunn", "Ed Ek"]}


def test_a_spreadsheet_gives_teams_and_rosters_in_board_order(desk, organiser):
    tournament = league(organiser, 0)
    text = "Team;Board;Name;Elo;Club\nRook 2;R;Cy Carr;1500;Rook\n;2;Bo Bell;1600;Rook\nROOK 2;1;Al Ames;1700;Rook\n"
    assert import_list(desk, tournament, text + "Pawn;1;Di Dunn;1900;\nPawn;2;Ed Ek;;\n").status_code == 302
    assert rosters(tournament) == {"Pawn": ["Di Dunn", "Ed Ek"], "Rook 2": ["Al Ames", "Bo Bell", "Cy Carr"]}
    assert list(tournament.competitors.values_list("rating", "club")) == [(1900, ""), (1650, "Rook")]
    import_list(desk, tournament, "Name;Team\nEd Ek;Pawn\nDi Dunn;Pawn\nFay Fox;Rook 2\nAl Ames;Rook 2\n")
    assert rosters(tournament) == {"Pawn": ["Ed Ek", "Di Dunn"], "Rook 2": ["Al Ames", "Bo Bell", "Cy Carr", "Fay Fox"]}


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (
            "Al Ames;Rook;1;1700\nAl Ames;Pawn;1;1700",
            "Line 3: Al Ames cannot play for Pawn, since line 2 has them in Rook",
        ),
        ("Al Ames;Rook;1;1700\nBo Bell;Rook;1;1600", "Rook has board 1 on line 2 too"),
        ("Al Ames;;1;1700\nBo Bell;Rook;1;1600", "The team is missing"),
    ],
)
def test_a_bad_list_names_the_place_and_stores_nothing(desk, organiser, lines, cause):
    tournament = league(organiser, 0)
    assert cause in import_list(desk, tournament, f"Name;Team;Board;Rating\n{lines}\n", **{"who-3": "line2"}).text
    assert not tournament.entries(manager="with_teams").exists()


def test_a_captain_hands_in_a_line_up_that_nobody_else_sees(client, organiser):
    tournament = league(organiser)
    start(tournament, 1)
    own = {"match": match_of(tournament, 1, "Alby").pk, "player": ids(tournament, "Alby, Cy", "Alby, Bo")}
    question = client.post(link(tournament, "Alby"), own).context["question"]
    assert client.post(link(tournament, "Alby"), own | {"confirmed": question.key}).status_code == 302
    assert tournament.log.first().captain_of.name == "Alby"
    for address in (
        link(tournament, "Diss"),
        reverse("download-pgn", args=[tournament.slug]),
        reverse("corrections", args=[tournament.slug]),
    ):
        assert "Alby, Cy" not in client.get(address).text
    for name, sent, cause in [
        ("Brig", own, "does not play in this match"),
        ("Diss", own, "outside the roster"),
    ]:
        assert cause in client.post(link(tournament, name), sent).text
    set_line_up(
        tournament, organiser, own["match"], team(tournament, "Alby").pk, ids(tournament, "Alby, Ada", "Alby, Bo")
    )
    assert "Only an arbiter can change" in client.post(link(tournament, "Alby"), own | {"confirmed": question.key}).text


def test_a_captain_reports_without_replacing_anyone_elses_entry(client, organiser):
    tournament = league(organiser)
    begin(tournament, 1)
    match = match_of(tournament, 1, "Alby")
    first, second = match.games.order_by("board")
    other = match_of(tournament, 1, "Brig").games.first()

    def report(name, **results):
        games = {"first": first, "second": second, "other": other}
        sent = {f"game-{games[board].pk}": result for board, result in results.items()}
        return client.post(link(tournament, name), {"match": match.pk, "report": "yes", **sent}, follow=True).text

    enter_result(tournament, organiser, first.pk, Result.DRAW)
    assert "board 1 has ½–½" in report("Alby", second="01", first="10")
    assert "line-ups have changed" in report("Alby", other="10")
    assert scores(tournament)["Alby"] == (0, 0.5)
    assert "are stored" in report("Alby", first="==", second="10")
    assert "are stored" in report("Alby", second="01")
    assert "board 2 has 0–1" in report("Diss", second="10")
    assert scores(tournament)["Alby"] == (2, 1.5)
    enter_result(tournament, organiser, second.pk, Result.DRAW)
    assert "board 2 has ½–½" in report("Alby", second="01")


def test_a_link_that_is_renewed_stops_working(client, desk, organiser):
    tournament = league(organiser, 2)
    old = link(tournament, "Alby")
    assert client.get(old).status_code == 200
    desk.post(
        reverse("manage-team", args=[tournament.slug, team(tournament, "Alby").pk]), {"do": "link", "confirmed": "yes"}
    )
    assert (client.get(old).status_code, client.get(link(tournament, "Alby")).status_code) == (404, 200)


def test_a_correction_shows_what_it_does_to_the_teams(desk, organiser):
    tournament = league(organiser)
    play_round(tournament, 1)
    game = match_of(tournament, 1, "Alby").games.get(board=2)
    page = desk.get(reverse("manage-board", args=[tournament.slug, 1, 1]), {"game": game.pk, "to": "10"})
    effects = {each["player"].name: each["figures"] for each in page.context["effects"]}
    assert (effects["Alby"][1], effects["Diss"][1]) == (("2", "1"), ("0", "1"))
    assert "Diss, Bo" in effects
    sent = {"do": "colours", "match": game.match_id, "game": game.pk, "confirmed": "yes"}
    desk.post(reverse("manage-match", args=[tournament.slug, 1, 1]), sent)
    assert game.match.games.get(board=2).white.name == "Alby, Bo"
    assert scores(tournament)["Alby"] == (2, 2)


def test_a_swiss_takes_byes_late_teams_and_teams_kept_apart(desk, organiser):
    tournament = league(organiser, 6, system="team-swiss", accelerated=True)
    alby, brig, fano = (team(tournament, name) for name in ("Alby", "Brig", "Fano"))
    assert list(tournament.competitors.values_list("number", flat=True)) == [1, 2, 3, 4, 5, 6]
    desk.post(reverse("byes", args=[tournament.slug]), {"cell": f"{fano.pk}.1.", "kind": "H"})
    desk.post(
        reverse("keep-apart", args=[tournament.slug]),
        {"kind": "players", "first_round": 1, "entries": [alby.pk, team(tournament, "Cork").pk]},
    )
    round_ = start(tournament, 1)
    assert team(tournament, "Alby").virtual_points == [20, 20, 10]
    assert not match_of(tournament, 1, "Alby").seats.filter(entry__name="Cork").exists()
    assert sorted(seating_of(round_).byes.values()) == ["H", "U"]
    forfeit_match(tournament, organiser, match_of(tournament, 1, "Brig").pk, [brig.pk], confirmed=True)
    play_round(tournament, 1)
    assert scores(tournament)["Fano"] == (1, 1)
    enter_teams(tournament, {"Late": 2175})
    assert team(tournament, "Late").number == 2
    desk.post(reverse("pair-round", args=[tournament.slug, 2]))
    assert "Brig</bdi> lost round 1 by forfeit" in desk.get(reverse("manage-round", args=[tournament.slug, 2])).text


@pytest.mark.parametrize("system", ["team-round-robin", "team-swiss", "team-knockout"])
def test_the_staffs_pages_open_at_every_stage(desk, organiser, system):
    tournament = league(organiser, 0, system=system)
    names = "desk manage-teams entries byes keep-apart settings sections import-entries manage-rounds log check-in"

    def visit(*more):
        addresses = [
            reverse(name, args=[tournament.slug]) for name in (*names.split(), "manage-postponed", "manage-tiebreaks")
        ]
        for address in (*addresses, *more):
            assert desk.get(address, follow=True).status_code == 200, address

    visit()
    enter_teams(tournament, {"Alby": 2000, "Brig": 1900, "Cork": 1800})
    pages = [
        reverse("entry", args=[tournament.slug, each.pk])
        for each in (team(tournament, "Brig"), entry(tournament, "Brig, Bo"))
    ]
    start(tournament, 1)
    pages += [reverse(name, args=[tournament.slug, 1, 1]) for name in ("manage-match", "manage-board")]
    pages += [reverse("change-pairings", args=[tournament.slug, 1]), link(tournament, "Brig")]
    desk.post(pages[2], {"do": "day", "match": match_of(tournament, 1, "Brig").pk, "postponed": "on"})
    assert tournament.rounds.get().games.filter(postponed=True).count() == 2
    visit(*pages)
    release_line_ups(tournament, organiser, 1, confirmed=True)
    visit(*pages)
