"""What the lists that seed a tournament say of its players, and where each entry's ratings come from."""

from collections.abc import Collection, Mapping

from django.db.models import Exists, OuterRef
from django.utils.dates import MONTHS

from players.shared.messages import Message
from ratings.models import LISTS, LedgerRow, current_ratings, list_code
from ratings.models.national import national_ratings
from ratings.rules.rows import Kind, is_fide
from tournaments.models.entry import Entry
from tournaments.models.tournament import Tournament
from tournaments.rules.seeding import NATIONAL, START


def take_national_ratings(tournament: Tournament, entries: Mapping[int, Entry]) -> None:
    """Gives entries, by player id, their national IDs and ratings. A typed rating stays. The caller saves them."""
    if not tournament.national_list:
        return
    lacking = [player for player, entry in entries.items() if not entry.national_id]
    earlier = Entry.objects.filter(player__in=lacking, tournament__national_list=tournament.national_list)
    earlier = earlier.exclude(national_id="").exclude(tournament=tournament).order_by("pk")
    ids = dict(earlier.values_list("player", "national_id"))
    ids |= {player: entry.national_id for player, entry in entries.items() if entry.national_id}
    rows = national_ratings(tournament.national_list, entries, ids)
    for player, entry in entries.items():
        row = rows.get(player)
        entry.national_id = row.national_id if row else ids.get(player, "")
        if not entry.national_typed:
            entry.national_rating = row.rating(tournament.speed) if row else 0


def ratings_on(lists: Collection[str], entries: Mapping[int, Entry]) -> dict[int, dict[str, int]]:
    """By player id, the ratings that each has on these lists, in their order."""
    found: dict[int, dict[str, int]] = {player: {} for player in entries}
    for code in lists:
        if code == NATIONAL:
            ratings = {player: entry.national_rating for player, entry in entries.items() if entry.national_rating}
        else:
            ratings = current_ratings(entries, code) if code in LISTS else {}
        for player, rating in ratings.items():
            found[player][code] = rating
    return found


def list_name(tournament: Tournament, code: str) -> Message:
    if code == START:
        return Message("Start rating")
    if code == NATIONAL:
        return Message("National list of %(federation)s", federation=tournament.national_list)
    if is_fide(code):
        return Message("%(list)s", list=LISTS[code])
    return Message("This site: %(list)s", list=LISTS[code])


def rating_source(tournament: Tournament, entry: Entry) -> Message | str:
    """Where the start rating came from. An entry from before sources were kept names the tournament's own list."""
    if not entry.rating:
        return ""
    if entry.rating_typed:
        return Message("Typed or imported")
    code = entry.rating_source or list_code(tournament.rated_on, tournament.speed)
    if month := entry.rating_month:
        when = {"month": MONTHS[month.month], "year": month.year}
        return Message("%(list)s, %(month)s %(year)d", list=list_name(tournament, code), **when)
    return list_name(tournament, code) if code else ""


def from_another_month(tournament: Tournament) -> Message | None:
    """FIDE rates a tournament from the list in force on its first day."""
    if tournament.rated_on != "fide":
        return None
    month = tournament.start_date.replace(day=1)
    entries = tournament.entries.filter(no_show=False, rating_typed=False, rating_month__isnull=False)
    listed = LedgerRow.objects.filter(kind=Kind.PUBLISHED, withdrawn_on=None, day=month, player=OuterRef("player"))
    unchanged = Exists(listed.filter(rating_list=OuterRef("rating_source"), amount=OuterRef("rating")))
    others = (
        entries.exclude(rating_month=month)
        .exclude(unchanged)
        .order_by("rating_month")
        .values_list("rating_month", flat=True)
    )
    if not (months := tuple(f"{MONTHS[day.month]} {day.year}" for day in others.distinct() if day)):
        return None
    return Message(
        "FIDE rates this tournament from its list of %(month)s %(year)d, but start ratings here are of %(others)s.",
        month=MONTHS[month.month],
        year=month.year,
        others=months,
    )
