"""The round times as a calendar (RFC 5545) that a phone can subscribe to."""

from datetime import UTC, date, datetime, timedelta
from uuid import NAMESPACE_URL, uuid5
from zoneinfo import ZoneInfo

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.models import RoundTime, Tournament
from tournaments.models.info import Info
from tournaments.models.revisions import last_other_change
from tournaments.views.public import public_page

ROUND_LENGTHS = {"standard": timedelta(hours=4), "rapid": timedelta(hours=1), "blitz": timedelta(minutes=15)}


@public_page
def calendar(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    from icalendar import Calendar, Event, vText  # slow to import, and few requests need it

    info, times = Info.of(tournament), list(tournament.round_times.filter(number__lte=tournament.rounds_planned))
    changed = datetime.fromtimestamp(last_other_change(tournament) // 10**6, UTC)
    place = ", ".join(filter(None, (tournament.place, *info.directions)))

    def entry(title: str, page: str, start: date, end: date) -> Event:
        event = Event()
        # The id follows the page's address alone, so a round that is moved or renamed is not listed twice.
        event.add("uid", str(uuid5(NAMESPACE_URL, settings.PUBLIC_URL + page)))
        event.add("dtstamp", changed)
        event.add("summary", title)
        event.add("dtstart", start)
        event.add("dtend", end)
        if place:
            event.add("location", place)
        if settings.PUBLIC_URL:
            event.add("url", settings.PUBLIC_URL + page)
        return event

    feed = Calendar()
    feed.add("prodid", "-//Arpad//Round times//EN")
    feed.add("version", "2.0")
    feed.add("x-wr-calname", vText(str(tournament)))  # The library does not escape a property that it does not know.
    for number, (start, end) in _spans(times, info.zone, ROUND_LENGTHS[tournament.speed]).items():
        title = _("%(tournament)s, round %(number)d") % {"tournament": tournament, "number": number}
        feed.add_component(entry(title, reverse("round", args=[tournament.slug, number]), start, end))
    if not times:
        days = tournament.start_date, tournament.end_date + timedelta(days=1)
        feed.add_component(entry(str(tournament), tournament.get_absolute_url(), *days))
    return HttpResponse(feed.to_ical(), "text/calendar; charset=utf-8")


def _spans(times: list[RoundTime], zone: ZoneInfo, length: timedelta) -> dict[int, tuple[date, date]]:
    """By round. One without an hour takes its whole day, and the others end no later than the next one starts."""
    starts = {
        each.number: datetime.combine(each.day, each.time, zone).astimezone(UTC)
        for each in times
        if each.time is not None
    }
    spans: dict[int, tuple[date, date]] = {each.number: (each.day, each.day + timedelta(days=1)) for each in times}
    for number, start in starts.items():
        spans[number] = start, min([start + length, *(other for other in starts.values() if other > start)])
    return spans
