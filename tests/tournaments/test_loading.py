from tests.factories import field, store
from tournaments.models import ByeRequest, KeepApart, Tournament
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Colour, Outcome, Separation, Turn


def after_one_round():
    table = field(3)
    turns = {
        1: Turn(Outcome.WIN, 2, Colour.WHITE, board=1),
        2: Turn(Outcome.LOSS, 1, Colour.BLACK, board=1),
        3: Turn(Outcome.PAIRING_BYE),
    }
    return table._replace(players={n: player._replace(turns=(turns[n],)) for n, player in table.players.items()})


def test_stored_games_load_as_they_were(db):
    table = after_one_round()
    loaded = load_crosstable(store(table))
    assert {n: player._replace(id=0) for n, player in loaded.players.items()} == table.players


def test_a_draft_is_loaded_only_on_request(db):
    tournament = store(after_one_round())
    tournament.rounds.update(published=False)
    tournament = Tournament.objects.get(pk=tournament.pk)
    assert load_crosstable(tournament).rounds_paired == 0
    assert load_crosstable(tournament, draft=True).rounds_paired == 1
    assert (tournament.progress.round, tournament.progress.has_draft) == (0, True)


def test_a_withdrawal_overrides_later_bye_requests(db):
    tournament = store(after_one_round())
    entry = tournament.entries.get(number=1)
    for number in (2, 5):
        ByeRequest.objects.create(entry=entry, round_number=number, outcome=Outcome.HALF_BYE)
    tournament.entries.filter(number=1).update(withdrawn_from=4)
    assert load_crosstable(tournament).players[1].byes_ahead == ((2, "H"), (4, "Z"), (5, "Z"))


def test_clubmates_are_kept_apart_but_not_players_without_a_club(db):
    tournament = store(field(4))
    tournament.entries.filter(number=1).update(club="Rooks")
    tournament.entries.filter(number=3).update(club="ROOKS")
    KeepApart.objects.create(tournament=tournament, kind=KeepApart.Kind.CLUB, last_round=2)
    assert load_crosstable(tournament).separations == (Separation(frozenset({1, 3}), 1, 2),)
