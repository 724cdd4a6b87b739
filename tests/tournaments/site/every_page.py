"""Every address of the site with who may use it, and a site on which each of them has something to show."""

from datetime import date, timedelta
from enum import IntEnum
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZipFile

from django.contrib.auth.models import User
from django.test import Client
from django.urls import get_resolver, reverse
from PIL import Image

from players.actions.matching import store_players
from players.rules.people import PersonDetails
from ratings.actions.casual import NewGame, add_casual_games
from tests.playing import enter_on
from tournaments.accounts import actions as accounts
from tournaments.accounts.models import Invitation, Purpose
from tournaments.actions import reporting, rounds
from tournaments.actions.creating import create_tournament
from tournaments.actions.entries import add_entries
from tournaments.actions.entry_details import adjust_points
from tournaments.actions.fees import set_paid
from tournaments.actions.hall import announce
from tournaments.actions.info import change_info
from tournaments.actions.keeping_apart import keep_apart
from tournaments.actions.results import Reporter
from tournaments.actions.sections import add_section
from tournaments.actions.sign_ups import set_up_sheet
from tournaments.actions.site import change_site
from tournaments.actions.teams.rosters import TeamDetails, add_teams
from tournaments.models import Game, Role
from tournaments.models.prize import PrizeCategory, PrizeRules
from tournaments.models.report_codes import codes_by_table
from tournaments.models.series import Series
from tournaments.models.site import Site
from tournaments.rules.crosstable import Result
from tournaments.site.backup.archive import backup_path
from tournaments.views.organising.paper import SHEETS


class Who(IntEnum):
    VISITOR = 1
    GUEST = 2  # on the staff of another tournament
    STRANGER = 3  # another organiser
    HELPER = 4
    ARBITER = 5
    OWNER = 6
    ADMINISTRATOR = 7


def from_(least):
    return frozenset(who for who in Who if who >= least)


EVERYONE = from_(Who.VISITOR)
ORGANISERS = frozenset({Who.STRANGER, Who.OWNER, Who.ADMINISTRATOR})
_PUBLIC = """
    manual-chapter
    home series event standings crosstable round why-pairing player-card statistics prizes norms corrections postponed
    followed bracket team rosters best-by-board api-team api-boards api-prizes why-pairings api-why-pairing
    find-my-board schedule projector downloads download-trf download-pgn download-round-pgn download-pages
    players player rating-list rating-records rating-compare rating-calculator health
    api-index api-openapi api-unknown api-tournaments api-tournament api-pairings api-standings api-players api-player
    api-rating-list api-add-slash info calendar embedded-standings embedded-pairings embedded-ratings
    manual club-standings event-club-standings
"""
PUBLIC = _PUBLIC.split()
_GROUPS = [
    (EVERYONE, _PUBLIC),
    (EVERYONE, "logo captain sign-up sign-in sign-out set-up join new-password"),
    (EVERYONE, "switch-language enter-code report-result kiosk open-kiosk"),
    (from_(Who.HELPER), "reports-news decide-reports"),
    (from_(Who.ARBITER), "manage-reports manage-info fees fee-ticks one-fee"),
    (from_(Who.GUEST), "account my-tournaments"),
    (ORGANISERS, "registry new-series new-tournament import-tournament"),
    (ORGANISERS, "casual-games import-casual-games casual-game-names"),
    (from_(Who.HELPER), "desk snippets paper paper-sheet poster checklist"),
    (from_(Who.HELPER), "manage-rounds manage-round manage-board round-news save-result manage-postponed"),
    (from_(Who.ARBITER), "settings sections manage-hall manage-sign-ups log undo-result report report-file"),
    (from_(Who.ARBITER), "entries entry entry-suggestions import-entries refresh-entries withdraw rating-lists"),
    (from_(Who.ARBITER), "check-in check-in-ticks byes keep-apart answer-forfeit decide-match end-season"),
    (from_(Who.ARBITER), "pair-round pair-again publish-round discard-draft take-back-round change-pairings"),
    (from_(Who.ARBITER), "manage-teams manage-team manage-match release-line-ups publish-schedule"),
    (
        from_(Who.ARBITER),
        "leave-fide-mode manage-tiebreaks settle-tie typed-values manage-prizes add-prizes edit-prizes",
    ),
    (from_(Who.OWNER), "manage-staff copy-tournament edit-series delete-tournament restore-tournament"),
    (from_(Who.OWNER), "player-edit player-merge player-anonymise player-rating"),  # of players whom the owner added
    (from_(Who.OWNER), "casual-game"),  # which the owner entered
    (from_(Who.ADMINISTRATOR), "accounts manage-account backups kept-backup fide-list rating-settings"),
    (from_(Who.ADMINISTRATOR), "members national-lists manage-site"),
]
MAY_USE = {name: allowed for allowed, names in _GROUPS for name in names.split()}
DRAFT = 3


def patterns(resolver=None):
    for pattern in (resolver or get_resolver()).url_patterns:
        yield from patterns(pattern) if hasattr(pattern, "url_patterns") else [pattern]


def picture(size=(8, 8), kind="PNG", **options):
    saved = BytesIO()
    Image.new("RGB", size, "teal").save(saved, kind, **options)
    return saved.getvalue()


def build(text=str):
    """A Swiss of two sections, ready to pair round 3 with a game still running. `text` dresses all that users type."""
    users = {
        who: User.objects.create_user(
            text(f"Login{who.name.title()}"), is_staff=who in ORGANISERS, is_superuser=who is Who.ADMINISTRATOR
        )
        for who in from_(Who.GUEST)
    }
    owner = users[Who.OWNER]
    details = {name: text(name) for name in ("name", "place", "chief_arbiter", "deputies", "time_control")}
    tournament = create_tournament(owner, **details, start_date=date.today(), rounds_planned=5, club_table_by="club")
    add_section(tournament, owner, text("B"), text("A"))
    tournament.staff.create(user=users[Who.HELPER], role=Role.HELPER)
    tournament.staff.create(user=users[Who.ARBITER], role=Role.ARBITER)
    create_tournament(users[Who.STRANGER], name="Other").staff.create(user=users[Who.GUEST], role=Role.ARBITER)

    people = [
        PersonDetails(text(f"Pat {letter * 3}"), 2400 - 40 * n, club=text("Club"), birth_date=date(1991, 7, 23))
        for n, letter in enumerate("ABCDEFGHI")
    ]
    entries = add_entries(tournament, owner, people)
    for number, boards in ((1, (1, 2, 3, 4)), (2, (1, 2, 3))):
        rounds.pair(tournament, owner, number)
        rounds.publish(tournament, owner, number)
        for board in boards:
            enter_on(tournament, users[Who.HELPER], number, board, Result.WHITE_WINS)
    enter_on(tournament, users[Who.ARBITER], 1, 1, Result.DRAW, confirmed=True)
    corrected = tournament.log.first()
    reporting.set_player_reports(tournament, owner, "wait")
    reporting.set_kiosk(tournament, owner, is_open=True)
    running = Game.objects.pending().get(round__tournament=tournament)
    reporting.report_results(running.match, {running.pk: Result.DRAW}, Reporter(by="code"))
    adjust_points(tournament, owner, entries[0], 1, -5, text("Reason"))
    keep_apart(tournament, owner, "players", entries[:2], first_round=4)
    announce(tournament, owner, text("Announcement"))
    set_up_sheet(tournament, owner, open=True, places=None)
    tournament.sign_ups.create(
        name=text("Hopeful"), club=text("Club"), contact=text("secret@example.org"), comment=text("secret@example.org")
    )
    written = {name: text(name) for name in ("venue", "contact", "how_to_pay", "regulations")}
    change_info(
        tournament, owner, **written, fee=2500, currency=text("")[:8], deadline=date.today() + timedelta(days=1)
    )
    set_paid(tournament, owner, entries[0], 1000)
    PrizeRules.objects.create(tournament=tournament, currency=text("")[:8])
    prizes = PrizeCategory.objects.create(tournament=tournament, places=[[5000, text("Book")]])

    change_site(name=text("Site")[:60], welcome=text("Welcome"), logo=picture())

    casual = NewGame(date.today(), *store_players([PersonDetails(text(name)) for name in ("Kim", "Lee")], owner), 1)
    (casual_game,) = add_casual_games(owner, "own-standard", [casual])

    backup = backup_path("pairing")
    backup.touch()
    arguments = {
        "slug": tournament.slug,
        "digest": Site.current().logo_digest,
        "board": 1,
        "chapter": "rounds",
        "game_id": casual_game.pk,
        "code": "own-standard",
        "rest": "other",
        "name": backup.stem,
        "entry_id": entries[0].pk,
        "player_id": entries[0].player_id,
        "other_id": entries[1].player_id,
        "line": corrected.pk,
        "category_id": prizes.pk,
        "id": users[Who.GUEST].pk,
    }
    invitation = Invitation.objects.issue(Purpose.STAFF, tournament=tournament, role=Role.HELPER, created_by=owner)
    series = Series.objects.create(name=text("Series"), slug="series", owner=owner, by_place=[3, 2, 1], best=1)
    series.tournaments.add(tournament)
    league = create_tournament(owner, name=text("League"), system="team-round-robin", visibility="link")
    teams = add_teams(league, owner, [TeamDetails(text(name), text("Club"), text("Captain")) for name in "XY"])
    rounds.pair(league, owner, 1, backup=False)
    rounds.publish(league, owner, 1)
    special = {
        **{name: {"slug": league.slug} for name in ("rosters", "best-by-board", "api-boards")},
        **{name: {"slug": league.slug, "team_id": teams[0].pk} for name in ("team", "api-team")},
        "report-result": {"code": codes_by_table(tournament, 2)[4]},
        "open-kiosk": {"key": tournament.kiosk_key},
        "captain": {"key": teams[0].team.captain_key},
        "series": {"slug": series.slug},
        "edit-series": {"slug": series.slug},
        "event-club-standings": {"slug": tournament.event.slug},
        "event": {"slug": tournament.event.slug},
        "set-up": {"token": Invitation.objects.issue(Purpose.SET_UP).token},
        "join": {"token": invitation.token},
        "new-password": {"token": accounts.offer_new_password(owner, users[Who.ADMINISTRATOR]).token},
    }
    return SimpleNamespace(tournament=tournament, users=users, arguments=arguments, special=special)


def pair_draft(world):
    rounds.pair(world.tournament, world.users[Who.OWNER], DRAFT, confirmed=True)


def addresses(world, numbers=(2,)):
    """Each URL's name and path, for each of these rounds and each printed sheet where it takes one."""
    found = {}
    for pattern in patterns():
        for number, sheet in (
            (number, sheet) for number in numbers for sheet in SHEETS if SHEETS[sheet].offered(world.tournament)
        ):
            known = world.arguments | {"number": number, "sheet": sheet} | world.special.get(pattern.name, {})
            found[reverse(pattern.name, kwargs={key: known[key] for key in pattern.pattern.converters})] = pattern.name
    return [(name, path) for path, name in found.items()]


def client_for(world, who):
    client = Client()
    if who is not Who.VISITOR:
        client.force_login(world.users[who])
    return client


def files_in(answer):
    """The answer's body, or each member of it if it is an archive."""
    body = answer.getvalue()
    if not body.startswith(b"PK"):
        return {"": body}
    with ZipFile(BytesIO(body)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
