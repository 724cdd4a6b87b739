"""Nothing private gets out, on any page, in any download or in any answer of the API."""

import re
from datetime import date

import pytest
from django.test import Client
from django.urls import reverse

from players.actions.records import edit_player, merge_players
from players.models import Player
from players.rules.people import PersonDetails
from ratings.models import current_ratings
from tests.forms import agree, filled
from tests.playing import opened, play
from tests.tournaments.site.crawling import crawl, public_files, public_paths
from tests.tournaments.site.every_page import (
    DRAFT,
    PUBLIC,
    Who,
    addresses,
    build,
    client_for,
    pair_draft,
)
from tournaments.accounts.models import Invitation
from tournaments.actions.attendance import check_in, leave_out_absent, withdraw
from tournaments.actions.byes import set_bye
from tournaments.actions.deleting import delete_tournament
from tournaments.actions.entries import add_entries, remove_entry
from tournaments.actions.entry_details import correct_entry
from tournaments.actions.hall import announce
from tournaments.actions.keeping_apart import keep_apart
from tournaments.rules.crosstable import Outcome

pytestmark = pytest.mark.django_db
BIRTHDAY = rb"1991.07.23|23.07.1991|23 Jul\w* 1991"
PRIVATE = rb"Login[A-Z]|secret@|Hopeful|" + BIRTHDAY
CHILD_BORN = date.today().year - 9


@pytest.fixture(autouse=True)
def backup_folder(settings, tmp_path):
    settings.BACKUP_DIR = tmp_path


def found(pattern, files):
    return [(key, match[0]) for key, content in files.items() if (match := re.search(pattern, content))]


def site_paths(world, *players):
    """The public addresses that belong to no tournament, with every way of asking for these players."""
    slugs = (world.tournament.slug, world.special["event"]["slug"])
    paths = [path for name, path in addresses(world) if name in PUBLIC and not any(slug in path for slug in slugs)]
    paths += ["/?q=school", "/players/?namesakes=1", f"/ratings/?on={date.today()}"]
    paths += ["/ratings/?list=own-blitz", "/api/ratings/own-blitz/", reverse("rating-records") + "?list=own-blitz"]
    paths.append(reverse("rating-compare", query={"player": [player.pk for player in players]}))
    for player in players:
        paths += [reverse(name, args=[player.pk]) for name in ("player", "api-player")]
        paths += [reverse(name, query={"q": player.name[:3]}) for name in ("players", "api-players", "rating-compare")]
    return paths


def own_paths(world):
    """The public addresses of the tournament and of its event."""
    slugs = (f"/{world.tournament.slug}/", f"/{world.special['event']['slug']}/")
    wanted = {*PUBLIC, "sign-up"} - {"embedded-standings", "embedded-pairings"}  # Those are for listed ones only.
    return [path for name, path in addresses(world) if name in wanted and any(slug in path for slug in slugs)]


def set_visibility(world, visibility):
    """Through the settings page."""
    owner, page = client_for(world, Who.OWNER), reverse("settings", args=[world.tournament.slug])
    answer = agree(owner, owner.post(page, filled(owner.get(page), "visibility", visibility=visibility)))
    assert owner.get(answer.url).status_code == 200
    world.tournament.refresh_from_db()
    world.arguments["slug"], world.special["event"]["slug"] = world.tournament.slug, world.tournament.event.slug


def test_drafts_and_arrangements_change_nothing_public_and_private_data_is_nowhere():
    world = build()
    paths = list(public_paths(world))
    before = public_files(client_for(world, Who.VISITOR), paths)
    tournament, owner = world.tournament, world.users[Who.OWNER]
    entries = list(tournament.entries.all())
    keep_apart(tournament, owner, "players", entries[2:5], first_round=DRAFT)
    set_bye(tournament, owner, entries[5], 4, Outcome.HALF_BYE)
    withdraw(tournament, owner, entries[6], confirmed=True, from_round=5)
    pair_draft(world)
    # The administrator asks first, and so fills the cache that everyone shares.
    crawl(client_for(world, Who.ADMINISTRATOR), paths, ())
    after = public_files(client_for(world, Who.VISITOR), paths)
    assert [key for key in before | after if before.get(key) != after.get(key)] == []

    assert sum(b"Pat AAA" in content for content in after.values()) > 30
    private = re.compile(b"|".join([PRIVATE, *(each.token.encode() for each in Invitation.objects.all())]))
    assert found(private, after) == []


def test_a_deleted_tournament_and_its_players_leave_every_public_page():
    world = build(lambda text: f"Gone{text}" if text in ("name", "place", "A", "Announcement") else text)
    world.tournament.event.name = "Congress"
    world.tournament.event.save()
    world.tournament.event.sections.exclude(pk=world.tournament.pk).update(name="Congress", place="", announcement="")
    visitor, paths = client_for(world, Who.VISITOR), [path for path in public_paths(world) if "?" not in path]
    assert any(b"Gone" in content for content in public_files(visitor, paths).values())
    delete_tournament(world.tournament, world.users[Who.OWNER], confirmed=True)
    assert found(b"Gone|Pat [A-I]{3}", public_files(visitor, paths)) == []


def test_those_left_out_or_removed_are_nowhere_until_they_are_on_a_start_list_again():
    world = build()
    owner, visitor = world.users[Who.OWNER], Client()
    tournament = opened(owner, 2)
    absent, removed = add_entries(tournament, owner, [PersonDetails("Zeta Absent", 2500), PersonDetails("Zeno Gone")])
    add_entries(opened(owner, 0, visibility="link"), owner, [removed.described()], [removed.player])
    paths = site_paths(world, absent.player, removed.player)
    assert visitor.get(reverse("player", args=[absent.player_id])).status_code == 200
    remove_entry(tournament, owner, removed, confirmed=True)
    for entry in tournament.entries.exclude(pk=absent.pk):
        check_in(tournament, owner, entry)
    leave_out_absent(tournament, owner, confirmed=True)
    assert found(b"Absent|Gone", public_files(visitor, paths)) == []
    assert "Absent" in client_for(world, Who.OWNER).get(reverse("player", args=[absent.player_id])).text
    check_in(tournament, owner, absent, confirmed=True)
    assert "Absent" in visitor.get("/ratings/").text


@pytest.mark.parametrize(("visibility", "speed"), [("link", "standard"), ("staff", "blitz")])
def test_an_unlisted_event_counts_for_rating_and_leaves_no_trace(visibility, speed):
    world = build()
    owner, teacher = world.users[Who.OWNER], Player.objects.get(pk=world.arguments["player_id"])
    school = opened(owner, 0, name="School Cup", rounds_planned=1, visibility=visibility, speed=speed)
    people = [PersonDetails(teacher.name, 2400), PersonDetails("Kim Pupil", 2300, club="Hilltop")]
    pupil = add_entries(school, owner, people, [teacher, None])[1].player
    play(school, 1)
    assert current_ratings([pupil.pk], f"own-{speed}")[pupil.pk] < 2300

    paths, traces = site_paths(world, teacher, pupil), b"School Cup|school-cup|Pupil|Hilltop"
    files = public_files(Client(), paths)
    assert (found(traces, files), len(found(b"Pat AAA", files)) > 8) == ([], True)
    assert Client().get("/api/ratings/own-blitz/").json()["results"] == []

    stranger = client_for(world, Who.STRANGER)
    theirs = opened(world.users[Who.STRANGER], 0, name="Theirs")
    entries = reverse("entries", args=[theirs.slug])
    answers = [
        stranger.get(reverse("registry")),
        stranger.get(reverse("entry-suggestions", args=[theirs.slug]), {"q": "kim"}),
        stranger.post(entries, {"player": pupil.pk}, follow=True),
        *(stranger.get(reverse(name, args=[pupil.pk])) for name in ("player", "player-edit", "player-rating")),
        stranger.post(entries, {"text": "KIM PUPIL"}, follow=True),
    ]
    assert found(traces, dict(enumerate(answer.content for answer in answers))) == []
    assert theirs.entries.get().player != pupil


def test_unlisting_an_event_moves_it_and_its_sections_to_addresses_that_only_a_link_gives():
    world = build(lambda text: f"School{text}" if text == "name" else text)
    visitor, old = Client(), own_paths(world)
    assert visitor.get(world.tournament.get_absolute_url()).status_code == 200
    set_visibility(world, "link")
    assert {visitor.get(path).status_code for path in old} == {404}
    event = world.tournament.event
    assert all(re.search(r"-\w{16}$", row.slug) for row in (event, *event.sections.all()))
    assert found(b"Schoolname|schoolname|Pat [A-I]{3}", public_files(visitor, site_paths(world))) == []
    for path in own_paths(world):
        headers = (answer := visitor.get(path)).headers
        assert (answer.status_code, headers["Referrer-Policy"]) == (200, "same-origin"), path
        assert "noindex" in headers["X-Robots-Tag"], path

    link = world.tournament.get_absolute_url()
    set_visibility(world, "listed")
    assert link in visitor.get("/").text
    assert "X-Robots-Tag" not in visitor.get(link)
    assert link in visitor.get(reverse("player", args=[world.arguments["player_id"]])).text


def test_a_tournament_for_staff_only_opens_for_nobody_else():
    world = build()
    set_visibility(world, "link")
    visitor, helper, stranger = (client_for(world, who) for who in (Who.VISITOR, Who.HELPER, Who.STRANGER))
    standings = world.tournament.get_absolute_url()
    etag = visitor.get(standings)["ETag"]
    set_visibility(world, "staff")
    asking = {"If-None-Match": etag, "Arpad-Revision": str(world.tournament.revision)}
    for path in own_paths(world):
        answer = helper.get(path)
        assert (answer.status_code, "no-store" in answer["Cache-Control"]) == (200, True), path
        assert [visitor.get(path, headers=asking).status_code, stranger.get(path).status_code] == [404, 404], path
    assert visitor.post(reverse("sign-up", args=[world.tournament.slug]), {"name": "A B"}).status_code == 404


def test_a_childs_year_of_birth_is_nowhere_and_age_groups_still_work():
    world = build()
    owner, visitor = world.users[Who.OWNER], Client()
    child, adult = Player.objects.order_by("pk")[:2]
    edit_player(owner, child, child.described()._replace(birth_year=CHILD_BORN, birth_date=None))
    files = public_files(visitor, [*own_paths(world), *site_paths(world, child, adult)])
    assert found(rb"(?<![\w.])%d(?![\w.])" % CHILD_BORN, files) == []
    assert len(found(rb"\b1991\b", files)) > 5
    assert visitor.get(reverse("api-player", args=[child.pk])).json()["birth_year"] is None
    under_10 = visitor.get(reverse("api-standings", args=[world.tournament.slug]), {"under": 10}).json()
    assert [row["player"]["name"] for row in under_10["standings"]] == [child.name]
    assert f"{CHILD_BORN}/00/00" in report(world, Who.ARBITER, world.tournament)


def report(world, who, tournament):
    return client_for(world, who).get(reverse("report-file", args=[tournament.slug])).text


def test_a_full_date_of_birth_reaches_only_those_who_supplied_it_and_the_administrator():
    world = build()
    owner, other = world.users[Who.OWNER], world.users[Who.STRANGER]
    stranger, player = client_for(world, Who.STRANGER), Player.objects.get(pk=world.arguments["player_id"])
    theirs, next_one = opened(other, 2, name="Theirs"), opened(owner, 2, name="Next")
    for client, tournament in ((stranger, theirs), (client_for(world, Who.OWNER), next_one)):
        client.post(reverse("entries", args=[tournament.slug]), {"player": player.pk})
    assert player.entries.count() == 3
    allowed = [(Who.ARBITER, world.tournament), (Who.OWNER, next_one), (Who.ADMINISTRATOR, theirs)]
    assert all("1991/07/23" in report(world, who, tournament) for who, tournament in allowed)

    # A merge into a record that the stranger made does not make the date theirs.
    [double] = add_entries(opened(other, 0, name="More"), other, [PersonDetails("A. Pat")], [None])
    kept = merge_players(world.users[Who.ADMINISTRATOR], double.player, player)
    theirs.sign_ups.create(name="Pat BBB", contact="b@example.org")
    world.arguments |= {"slug": theirs.slug, "player_id": kept.pk, "entry_id": theirs.entries.get(player=kept).pk}
    paths = [f"{path}?q=pat" for name, path in addresses(world) if name not in PUBLIC]
    answers = {path: answer.getvalue() for path, answer in crawl(stranger, paths, ()).items()}
    assert (found(BIRTHDAY, answers), "1991/00/00" in report(world, Who.STRANGER, theirs)) == ([], True)


def test_trying_dates_in_a_list_does_not_reveal_the_right_one():
    world = build()
    theirs, stranger = opened(world.users[Who.STRANGER], 0), client_for(world, Who.STRANGER)

    def preview(born):
        page = stranger.post(reverse("import-entries", args=[theirs.slug]), {"text": f"Name\tBorn\nPat AAA\t{born}"})
        return re.search(r"<tbody>.*</tbody>", page.text, re.DOTALL)[0].replace(born, "")

    assert preview("1991-07-23") == preview("1991-07-24")


def test_an_anonymised_name_is_gone_in_every_spelling_and_doubtful_text_is_listed():
    world = build()
    tournament, owner = world.tournament, world.users[Who.OWNER]
    entry = tournament.entries.get(pk=world.arguments["entry_id"])
    player = edit_player(owner, entry.player, PersonDetails("Qvist, Xenia", club="Ystad"))
    announce(tournament, owner, "XENIA QVIST forgot her coat")
    correct_entry(tournament, owner, entry, name="Kvist, Zenia")
    player = edit_player(owner, player, PersonDetails("Quist, Xenia"))
    announce(tournament, owner, "Well done, Zenia Kvist! Xenia's coat is here.")

    client, page = client_for(world, Who.OWNER), reverse("player-anonymise", args=[player.pk])
    hall = reverse("manage-hall", args=[tournament.slug])
    for answer in (client.get(page), client.post(page, {"confirmed": "yes"})):
        assert "Xenia&#x27;s coat" in answer.text
        assert hall in answer.text
    tournament.refresh_from_db()
    assert tournament.announcement == f"Well done, Anonymous {player.pk}! Xenia's coat is here."
    announce(tournament, owner, "")

    files = public_files(client_for(world, Who.ADMINISTRATOR), [path for _name, path in addresses(world)])
    assert found(rb"(?i)[xz]enia|[qk][uv]ist|AAA\b(?![\w+/=-])|Ystad", files) == []
    assert len(found(b"Anonymous", files)) > 10
