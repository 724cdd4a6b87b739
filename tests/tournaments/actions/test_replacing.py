"""A later file of an event, imported in place of the stored one."""

from datetime import date, time

import pytest
from django.core.management import call_command
from django.db import connection

from players.models import Player
from tests.generator import generate
from tournaments.actions import importing, stored_versions, uploading
from tournaments.actions.expelling import expel
from tournaments.actions.hall import set_round_times
from tournaments.actions.sections import add_section
from tournaments.actions.settings import change_settings
from tournaments.actions.uploading import AlreadyStored, import_tournament
from tournaments.formats.trf import write_trf
from tournaments.models import Role, Tournament
from tournaments.models.series import Series
from tournaments.models.staff import role_of
from tournaments.rules.crosstable import Details

pytestmark = pytest.mark.django_db
TABLE = generate(5, 8, 5)
MAY = [date(2026, 5, day) for day in range(1, 10)]


@pytest.fixture
def bring_in(tmp_path):
    def bring_in(rounds, *options, without=(), **details):
        lines = write_trf(TABLE.after(rounds)._replace(details=Details("Cup", **details))).splitlines()
        (tmp_path / "cup.trf").write_text("\n".join(line for line in lines if line[:3] not in without))
        call_command("import", tmp_path / "cup.trf", *options)
        return Tournament.objects.visible().get(slug="cup")

    return bring_in


@pytest.mark.parametrize("in_file", [{}, {"place": "Lund", "start": MAY[0], "end": MAY[1], "time_control": "5+3"}])
def test_what_was_typed_here_stays(bring_in, organiser, in_file):
    typed = {"name": "Spring Cup", "place": "Ystad", "start_date": MAY[2], "end_date": MAY[4], "rated_on": "own"}
    typed |= {"chief_arbiter": "IA Ek", "time_control": "15+10", "speed": "rapid", "tiebreaks": ["SB"]}
    old = bring_in(2, **in_file)
    change_settings(old, organiser, confirmed=True, **typed)
    set_round_times(old, organiser, {3: (MAY[3], time(10))})
    old.prize_categories.create(places=[[5000, ""]])
    new = bring_in(3, "--replace", **in_file)
    assert (new.progress.round, {field: getattr(new, field) for field in typed}) == (3, typed)
    assert list(new.round_times.values_list("number", "day", "time")) == [(3, MAY[3], time(10))]
    assert new.prize_categories.get().places == [[5000, ""]]


def test_what_came_from_the_earlier_file_follows_the_later(bring_in):
    bring_in(2, place="Lnud", chief_arbiter="IA Ek", start=MAY[0], end=MAY[1], round_dates=MAY[:2])
    new = bring_in(3, "--replace", place="Lund", start=MAY[0], end=MAY[3], round_dates=(MAY[0], MAY[2], MAY[3]))
    assert (new.place, new.chief_arbiter, new.end_date) == ("Lund", "IA Ek", MAY[3])
    assert [start.day for start in new.round_times.all()] == [MAY[0], MAY[2], MAY[3]]


def test_the_number_of_rounds_is_given_once(bring_in, capsys):
    assert bring_in(2, without=("142", "XXR")).progress.finished
    assert "--replace --rounds N" in capsys.readouterr().err
    assert bring_in(2, "--replace", "--rounds", "5", without=("142", "XXR")).rounds_planned == 5
    assert bring_in(3, "--replace", without=("142", "XXR")).rounds_planned == 5


def test_marks_on_entries_and_the_series_stay(bring_in, organiser):
    old, series = bring_in(5), Series.objects.create(name="Grand Prix", slug="grand-prix", owner=organiser)
    series.tournaments.add(old)
    expel(old, organiser, old.entries.get(number=1), confirmed=True)
    old.entries.filter(number=2).update(no_half_point_byes=True, typed_tiebreak=150, fixed_board=1)
    new = bring_in(5, "--replace", place="Lund")
    assert list(new.entries.filter(expelled=True).values_list("number", "withdrawn_from")) == [(1, 6)]
    assert new.entries.get(no_half_point_byes=True, typed_tiebreak=150, fixed_board=1).number == 2
    assert series.tournaments.visible().get() == new


def test_a_player_whom_the_later_file_pairs_is_no_longer_expelled(bring_in, organiser):
    old = bring_in(2)
    expel(old, organiser, old.entries.get(number=1), confirmed=True)
    assert not bring_in(5, "--replace").entries.filter(expelled=True).exists()


def test_the_staff_keep_every_section(bring_in, django_user_model):
    old, arbiter = bring_in(2), django_user_model.objects.create_user("arvid")
    old.staff.create(user=arbiter, role=Role.ARBITER)
    juniors = add_section(old, None, "Juniors", "Open")
    new = bring_in(3, "--replace")
    assert [role_of(arbiter, section) for section in (new, juniors)] == [Role.ARBITER] * 2


def test_comparing_matching_and_ordering_boards_need_no_lock(monkeypatch):
    import_tournament(TABLE.after(2), None, None)
    outside, depths = len(connection.atomic_blocks), {}

    def watch(module, name):
        def noted(*args):
            depths[name] = len(connection.atomic_blocks)
            return work(*args)

        work = getattr(module, name)
        monkeypatch.setattr(module, name, noted)

    watch(stored_versions, "load_crosstable")
    watch(uploading, "match_file")
    watch(importing, "boards_by_round")
    import_tournament(TABLE, None, None, replace=True)
    assert list(depths.values()) == [outside] * 3


def test_the_same_file_arriving_meanwhile_is_noticed_under_the_lock(monkeypatch):
    def arrive(*_args):
        monkeypatch.undo()
        import_tournament(TABLE, None, None)
        return []

    monkeypatch.setattr(uploading, "match_file", arrive)
    with pytest.raises(AlreadyStored):
        import_tournament(TABLE, None, None)
    assert (Tournament.objects.count(), Player.objects.count()) == (1, 8)
