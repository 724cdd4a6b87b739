import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from players.models import Player
from players.shared.refusals import BadFile
from tests.factories import store_tournament
from tests.generator import generate
from tests.league import league, play_round
from tests.peer import gacrux_check
from tests.team_generator import generate_teams, varied_teams
from tests.team_peer import method
from tournaments.actions.exporting import complete_trf, rating_report
from tournaments.formats.pgn.writer import write_pgn
from tournaments.formats.trf import read_trf, write_trf
from tournaments.models import Team, Tournament
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Outcome, Separation

pytestmark = pytest.mark.django_db


def exported(tournament):
    return complete_trf(tournament, load_crosstable(tournament))


@pytest.mark.parametrize("seed", range(6))
def test_a_stored_swiss_keeps_its_matches_and_gacrux_accepts_its_report(seed):
    table = varied_teams(seed, largest=9)
    tournament = store_tournament(read_trf(write_trf(table)).table, None)
    stored = load_crosstable(tournament)
    for found, original in zip(stored.teams.rounds, table.teams.rounds, strict=True):
        assert ([match._replace(id=0) for match in found.matches], found.byes) == (
            list(original.matches),
            original.byes,
        )
    report = rating_report(stored)
    assert gacrux_check("tiebreakchecker", report, "-n", str(table.rounds_paired)).endswith("Check: True")
    assert gacrux_check("pairingchecker", report, *method(table)).endswith("Check: True")
    text = exported(tournament)
    assert exported(store_tournament(read_trf(text).table, None)) == text


@pytest.mark.parametrize(("teams", "rounds", "options"), [(4, 3, {}), (5, 5, {"primary": "gp"}), (4, 6, {"cycles": 2})])
def test_gacrux_accepts_the_report_of_a_league(organiser, teams, rounds, options):
    tournament = league(organiser, teams, options=options)
    for number in range(1, rounds + 1):
        play_round(tournament, number)
    report = rating_report(load_crosstable(tournament))
    for checker in ("tiebreakchecker", "pairingchecker"):
        answer = gacrux_check(checker, report)
        assert answer.endswith("Check: True"), report + answer
    text = exported(tournament)
    assert exported(store_tournament(read_trf(text).table, None, rated_on=tournament.rated_on)) == text


@pytest.mark.parametrize("write", [write_trf, write_pgn])
def test_the_commands_import_and_export(write, tmp_path, capsys):
    (tmp_path / "cup").write_text(write(generate_teams(1, 6, 3, reserves=0, byes=0)))
    call_command("import", tmp_path / "cup")
    assert "6 teams, 24 players, 3 of 3 rounds" in capsys.readouterr().out
    slug = Tournament.objects.get().slug

    def export(name, *options):
        call_command("export", slug, "--output", tmp_path / name, *options)
        return (tmp_path / name).read_text("utf-8-sig").splitlines()

    header, *rows = export("teams.csv")
    assert (header, len(rows)) == ("rank,no,name,points,MPvGP,EDE,EMGSB/C1,BH/C1", 6)
    assert len(export("players.csv", "--players")) == 25
    assert sum(line.startswith("[WhiteTeam") for line in export("games.pgn", "--round", "2")) == 12
    assert sum(line.startswith("310") for line in export("report.trf")) == 6


def test_the_preview_shows_the_teams_and_bad_input_stores_nothing(desk, tmp_path):
    text = write_trf(generate_teams(1, 4, 3, reserves=0))
    page = desk.post("/manage/import/", {"file": SimpleUploadedFile("cup.trf", text.encode())}).text
    assert re.search(r"Teams</dt>\s*<dd>\s*4\s", page)
    assert page.count("Team 003") == 4

    twice = text.replace("   15   16\r\n", "   15    1\r\n", 1)
    page = desk.post("/manage/import/", {"file": SimpleUploadedFile("cup.trf", twice.encode())}).text
    assert re.search(r"Line \d+: Player0001, Test is listed for Team 004 here, and already for Team 001", page)
    (tmp_path / "cup.trf").write_text(twice)
    with pytest.raises(BadFile, match="Team 004"):
        call_command("import", tmp_path / "cup.trf")
    assert [model.objects.count() for model in (Tournament, Player, Team)] == [0, 0, 0]


def test_the_public_file_keeps_quiet_about_what_was_arranged(client):
    table = generate_teams(1, 6, 4, played=1, byes=0, withdrawals=0, separations=[Separation(frozenset({1, 2}))])
    teams = table.teams.by_number
    teams |= {1: teams[1]._replace(captain="Eng, Eva", byes_ahead=((3, Outcome.HALF_BYE),))}
    tournament = store_tournament(table, None)
    public = client.get(reverse("download-trf", args=[tournament.slug])).text
    assert "310   1 Team 001" in public
    for private in ("Eng, Eva", "\n240 H", "\n260 "):
        assert private in exported(tournament)
        assert private not in public


def test_the_tiebreak_page_offers_team_tiebreaks_to_teams_only(desk, organiser):
    def offered(tournament):
        page = desk.get(reverse("manage-tiebreaks", args=[tournament.slug]))
        return {code for _label, group in page.context["offers"] for code, _name in group}

    swiss = offered(store_tournament(generate_teams(1, 4, 3, played=0), organiser))
    assert {"OSB", "SSSC", "EDEBT", "BH:GP/C1", "TBR"} <= swiss
    in_a_league = offered(league(organiser))
    assert {"EMGSB", "KS:GP"} <= in_a_league
    assert not {"SSSC", "BH"} & in_a_league
    assert not {"OSB", "BH:GP"} & offered(store_tournament(generate(1, 4, 3, played=0), organiser))
