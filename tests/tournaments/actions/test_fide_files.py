"""FIDE mode in files: what is checked on import, what a round trip keeps, and what each round was paired on."""

from contextlib import suppress
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command
from django.urls import reverse

from players.rules.people import PersonDetails
from players.shared.refusals import BadFile, Refused
from tests.generator import generate
from tests.league import begin, league
from tests.playing import draft, enter_on, entry, ids, opened, play_on, start
from tests.tournaments.actions.test_fide_mode import POSTPONED, noted, questions, rated, trf
from tests.tournaments.views.test_files import preview, submit
from tournaments.actions import seating
from tournaments.actions.byes import set_bye
from tournaments.actions.deleting import delete_tournament
from tournaments.actions.entries import add_entries
from tournaments.actions.entry_details import adjust_points, correct_entry
from tournaments.actions.expelling import expel
from tournaments.actions.fide_mode import leave_fide_mode
from tournaments.actions.keeping_apart import keep_apart
from tournaments.actions.results import enter_result
from tournaments.actions.rounds import publish
from tournaments.actions.settings import change_settings
from tournaments.actions.uploading import import_tournament
from tournaments.formats.trf import read_trf, write_trf
from tournaments.models import Game, Tournament
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Outcome, Result, Scoring
from tournaments.rules.pairing.replay import differences
from tournaments.rules.recorded_result import RecordedResult, with_result
from tournaments.site import cli

RESULTS = (Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS)


def differing(text):
    table = read_trf(text).table.competitors
    return [number for number in range(1, table.rounds_paired + 1) if any(differences(table, number))]


def without_bases(text):
    return "".join(line for line in text.splitlines(keepends=True) if " was paired on " not in line)


def with_first_game_reversed(table):
    game = table.games(1)[0]
    other = Result.BLACK_WINS if game.result is Result.WHITE_WINS else Result.WHITE_WINS
    return with_result(table, 1, game.white.number, RecordedResult(other))


def test_an_imported_round_that_breaks_the_rules_asks_and_is_noted(desk):
    table = generate(1, 10, 2)
    page = submit(desk, preview(desk, write_trf(with_first_game_reversed(table)).encode()), store="new")
    assert "Round 2 has: " in page.text
    assert not Tournament.objects.exists()
    submit(desk, page, asked_on="new", confirmed=page.context["question"].key)
    assert noted(Tournament.objects.get()) == ["imported, round 2"]


@pytest.mark.django_db
def test_the_import_command_reports_such_a_round_and_goes_on(tmp_path, capsys):
    for name, table in (("sound", generate(1, 10, 2)), ("wrong", with_first_game_reversed(generate(2, 12, 2)))):
        (tmp_path / name).write_text(write_trf(table))
        call_command("import", str(tmp_path / name), name=name, stdout=StringIO())
        assert ("Round 2 has: " in capsys.readouterr().err) == (name == "wrong")
    assert [noted(each) for each in Tournament.objects.order_by("pk")] == [[], ["imported, round 2"]]


def test_a_file_with_a_forbidden_scoring_leaves_fide_mode_on_import(organiser):
    table = generate(1, 6, 2, scoring=Scoring(draw=8))
    assert len(questions(import_tournament, table, organiser, None)) == 2
    assert Tournament.objects.get().left_fide_mode


def test_an_unknown_result_code_is_imported_as_unknown():
    table = generate(1, 4, 1, byes=0)
    table = with_result(table, 1, table.games(1)[0].white.number, RecordedResult())
    reading = read_trf(write_trf(table).replace("?", "x"))
    assert [game.result for game in reading.table.games(1)].count(Result.PENDING) == 1
    assert "the result code “x”" in str(reading.warnings[0])


def test_the_final_report_shows_what_happened_and_a_round_trip_keeps_it(desk, organiser):
    t = rated(organiser, 2, rounds_planned=4)
    enter_on(t, organiser, 1, 1, Result.BLACK_WINS, confirmed=True)
    seating.swap_colours(t, organiser, 2, entry(t, "Abel").pk, confirmed=True)
    change_settings(t, organiser, True, rounds_planned=2)
    leave_fide_mode(t, organiser, True)
    text, lines = desk.get(reverse("report-file", args=[t.slug])).text, noted(t)
    assert [line.split(",")[0] for line in lines] == ["corrected", "pairings-changed", "rounds", "left"]
    t.log.all().delete()
    delete_tournament(t, organiser, True)
    Tournament.objects.update(left_fide_mode=False, rated_on="")
    again = import_tournament(read_trf(text).table, organiser, None)
    assert noted(again) == lines
    assert again.left_fide_mode
    assert read_trf(trf(again)).table.paired_on == read_trf(text).table.paired_on != {}


@pytest.mark.parametrize("deleted", [False, True])
def test_importing_over_an_event_does_not_clear_its_record(organiser, deleted):
    t = rated(organiser, 3)
    change_settings(t, organiser, True, rounds_planned=6)
    table = with_first_game_reversed(load_crosstable(t))
    if deleted:
        delete_tournament(t, organiser, True)
    first, _second = questions(import_tournament, table, organiser, None, not deleted)
    assert "The file changes games of round 1" in first
    assert noted(Tournament.objects.visible().get()) == ["rounds, round 3, from 5, to 6", "left, round 3"]
    assert import_tournament(table, organiser, None, replace=True).left_fide_mode


def test_the_record_outlasts_a_chain_of_imports(organiser):
    t = rated(organiser, 2)
    table = load_crosstable(t)
    import_tournament(table._replace(rounds=6), organiser, None, replace=True)
    second = import_tournament(table._replace(rounds=7), organiser, None, replace=True)
    lines = ["rounds, round 2, from 5, to 6", "rounds, round 2, from 6, to 7"]
    assert noted(second) == lines
    delete_tournament(second, organiser, True)
    assert noted(import_tournament(table._replace(rounds=7), organiser, None)) == lines


@pytest.mark.parametrize("changed", [False, True])
def test_a_deleted_import_leaves_only_what_the_arbiter_did_to_it(organiser, changed):
    table = generate(1, 10, 2)
    t = import_tournament(table if changed else with_first_game_reversed(table), organiser, None)
    if changed:
        change_settings(t, organiser, True, rounds_planned=3)
    assert len(lines := noted(t)) == 1
    delete_tournament(t, organiser, True)
    assert noted(import_tournament(table, organiser, None)) == (lines if changed else [])


def test_a_file_that_only_adds_to_an_event_replaces_it_without_a_question(organiser):
    table = generate(3, 12, 4)
    import_tournament(table.after(3), organiser, None)
    assert questions(import_tournament, table, organiser, None, True) == []
    assert noted(Tournament.objects.visible().get()) == []


def test_a_postponed_game_that_is_won_leaves_a_report_that_verifies(organiser, tmp_path, capsys):
    t = opened(organiser, 8)
    start(t, 1)
    for table, result in enumerate([POSTPONED, *RESULTS], 1):
        enter_on(t, organiser, 1, table, result)
    play_on(t, 2)
    enter_on(t, organiser, 1, 1, Result.WHITE_WINS)
    assert '### Round 2 was paired on {"results": {"1": {"1": "w?", "5": "b?"}}}' in trf(t)
    for text, status in ((trf(t), 0), (without_bases(trf(t)), 1)):
        (tmp_path / "open.trf").write_text(text)
        assert cli.run(["verify", str(tmp_path / "open.trf")]) == status
    assert "checked on what the file says they were paired on: 2, 3" in capsys.readouterr().err


def test_a_report_with_a_correction_for_rating_only_verifies(desk, organiser, tmp_path):
    t = rated(organiser, 3, rounds_planned=3)
    enter_on(t, organiser, 1, 1, RecordedResult(Result.WHITE_WINS, rated_as=Result.BLACK_WINS), confirmed=True)
    (tmp_path / "report.trf").write_text(desk.get(reverse("report-file", args=[t.slug])).text)
    assert cli.run(["verify", str(tmp_path / "report.trf")]) == 0


def test_a_game_that_is_dissolved_under_the_next_draft_leaves_a_file_that_opens(organiser):
    t = opened(organiser, 8, rated_on="fide")
    start(t, 1)
    draft(t)
    seating.unpair(t, organiser, 1, ids(t, "Abel"), confirmed=True)
    publish(t, organiser, 2, confirmed=True)
    assert read_trf(trf(t)).table.rounds_paired == 2
    seating.swap_colours(t, organiser, 2, entry(t, "Berg").pk, confirmed=True)


def test_an_expulsion_from_a_round_robin_outlasts_another_programs_file(organiser):
    t = opened(organiser, 4, system="round-robin")
    play_on(t, 2)
    expel(t, organiser, entry(t, "Abel"), confirmed=True)
    play_on(t)
    new = import_tournament(read_trf(write_trf(load_crosstable(t))).table, organiser, None, replace=True)
    assert entry(new, "Abel").expelled


def test_the_public_file_does_not_say_who_was_kept_apart(client, organiser):
    t = opened(organiser, 6)
    for name in ("Abel", "Dahl"):
        correct_entry(t, organiser, entry(t, name), True, club="Rooks")
    keep_apart(t, organiser, "club")
    play_on(t)
    correct_entry(t, organiser, entry(t, "Dahl"), True, club="Pawns")
    assert '{"apart": [1, 4]}' in trf(t)
    assert differing(trf(t)) == []
    assert "apart" not in client.get(reverse("download-trf", args=[t.slug])).text


@pytest.mark.parametrize(
    "note",
    [
        "Round 2 was paired on {",
        'Round 2 was paired on {"results": {"2": {"1": "w1"}}}',
        'Round 2 was paired on {"results": {"1": {"1": "U"}}}',
        'Round 2 was paired on {"numbers": {"1": 2}}',
        'Round 2 was paired on {"apart": [1, 77]}',
        'Round 2 was paired on {"scoring": {"win": "1"}}',
        "FIDE mode | unheard-of | Did something",
    ],
)
def test_a_damaged_line_of_the_history_is_named(note):
    with pytest.raises(BadFile, match=r"Line \d+: .*damaged"):
        read_trf(f"{write_trf(generate(1, 6, 2, byes=0))}### {note}")


def mishap(t, dice):
    """Something that changes what earlier rounds were paired on."""
    game = dice.choice(Game.objects.filter(round__tournament=t, white__isnull=False).order_by("pk"))
    number, competitor = game.round.number, dice.choice(t.competitors.order_by("pk"))
    player, result = dice.choice(t.entries.order_by("pk")), dice.choice(RESULTS)
    dice.choice(
        [
            lambda: enter_result(t, None, game.pk, result, confirmed=True),
            lambda: enter_result(t, None, game.pk, game.recorded._replace(rated_as=result), confirmed=True),
            lambda: adjust_points(t, None, competitor, number, -10),
            lambda: set_bye(t, None, competitor, min(number + 1, t.rounds_planned), Outcome.HALF_BYE, True),
            lambda: correct_entry(t, None, player, True, rating=dice.randrange(1400, 2600)),
            lambda: change_settings(t, None, True, scoring_points={"win": 30, "draw": 10, "pairing_bye": 10}),
            lambda: add_entries(t, None, [PersonDetails(f"Late{dice.randrange(999)}", 1900)], confirmed=True),
        ]
    )()


@pytest.mark.parametrize(("system", "seed"), [("swiss", 0), ("double-swiss", 3), ("team-swiss", 0), ("keizer", 10)])
def test_arpads_own_files_verify_whatever_changed_after_pairing(desk, organiser, tmp_path, system, seed):
    dice, settings = Random(seed), {"system": system, "rounds_planned": 3}
    t = league(organiser, 6, **settings) if "team" in system else opened(organiser, 9, **settings)
    for number in (1, 2, 3):
        for game in (begin if t.for_teams else start)(t, number).games.pending().listed():
            enter_result(t, None, game.id, dice.choice([*RESULTS, POSTPONED]))
        for _ in range(4):
            with suppress(Refused):
                mishap(t, dice)
    change_settings(t, None, True, rounds_planned=4)
    assert differing(trf(t)) == []
    (tmp_path / "report.trf").write_text(desk.get(reverse("report-file", args=[t.slug])).text)
    assert cli.run(["verify", str(tmp_path / "report.trf")]) == 0
    assert differing(without_bases(trf(t))) != []
    again = import_tournament(read_trf(trf(t)).table, organiser, None, replace=True, rated_on="own")
    assert differing(trf(again)) == []
