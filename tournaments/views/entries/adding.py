"""The list of entries, and the ways of adding to it: picking, typing and pasting."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from players.actions.matching import Match, Verdict, match_players
from players.formats.entry_list import read_lines
from players.formats.facts import whole_number
from players.formats.lines import read_line
from players.models import Player, find_player
from players.rules.names import tidy
from players.rules.people import Described
from players.shared.previews import Choices
from players.shared.refusals import BadFile, Refused
from players.shared.tables import LeanTable, Markup, Number, Text, table_page
from ratings.actions.suggestions import suggest
from ratings.models import list_code
from ratings.models.fide_list import fide_months, fide_records
from tournaments.actions.drafts import some_names
from tournaments.actions.entries import add_entries, kept_ratings, refuse_doubles
from tournaments.actions.fide_refresh import refresh_from_fide
from tournaments.forms.entries import PasteForm, PersonForm
from tournaments.models import Entry, Role, Tournament
from tournaments.rules.crosstable import Outcome
from tournaments.views.entries.tables import EntryTable, entry_rows, without_empty_columns
from tournaments.views.staff import StaffRequest, staff_page

_PICKS = {"player", "fide", "line"}  # the names of the suggestions' buttons


class MatchTable(LeanTable):
    typed = Text(gettext_lazy("As typed"), css="name")
    who = Markup(gettext_lazy("Who it is"), css="who")
    rating = Number(gettext_lazy("Rating"))


@staff_page(Role.ARBITER)
def entries(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    posted = request.POST
    paste = PasteForm(posted if "text" in posted else None)
    person = PersonForm(posted if "name" in posted else None)
    if posted and "edit" not in posted and (answer := _submit(request, tournament, paste, person)):
        return answer

    rows = entry_rows(tournament)
    started = tournament.progress.round or tournament.progress.has_draft
    context = {
        "tournament": tournament,
        "on_entries": True,
        "paste": paste,
        "person": person,
        "count": len(rows),
        "closed": tournament.progress.finished or (tournament.structure.fixed_field and started),
        "fide_list": bool(fide_months()),
        "refreshable": not started and any(row["fide_id"] for row in rows),
        **_suggested(request, tournament),
    }
    if not rows:
        paste.fields["text"].widget.attrs["autofocus"] = True
    table = without_empty_columns(EntryTable, rows, attrs={"id": "entries"})
    return table_page(request, "tournaments/entries/list.html", context, table, f"{tournament.slug} entries")


@staff_page(Role.ARBITER)
def suggestions(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    context = {"tournament": tournament, **_suggested(request, tournament)}
    return render(request, "tournaments/entries/suggestions.html", context)


@staff_page(Role.ARBITER)
@require_POST
def refresh(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    changed, unknown = refresh_from_fide(tournament, request.user)
    done = ngettext("FIDE's list changed %d entry.", "FIDE's list changed %d entries.", changed) % changed
    messages.success(request, done if changed else _("FIDE's list changed nothing."))
    if unknown:
        messages.warning(request, _("FIDE does not list these under that ID and name: %s") % some_names(unknown))
    return redirect("entries", tournament.slug)


def missed_rounds(request: HttpRequest) -> Outcome:
    return Outcome.HALF_BYE if request.POST.get("missed") == Outcome.HALF_BYE else Outcome.ZERO_BYE


def mention_draft(request: HttpRequest, tournament: Tournament) -> None:
    if tournament.progress.has_draft and not tournament.structure.fixed_field:
        reminder = _("Round %d has a draft. Check it before you publish it.")
        messages.warning(request, reminder % (tournament.progress.round + 1))


def _submit(request: StaffRequest, tournament: Tournament, paste: PasteForm, person: PersonForm) -> HttpResponse | None:
    """None leaves the mistake in its form."""
    if request.POST.keys() & _PICKS:
        return _add(request, tournament, *_picked(request, tournament))
    if "\t" in request.POST.get("text", "").strip():
        return HttpResponseRedirect(reverse("import-entries", args=[tournament.slug]), preserve_request=True)
    try:
        if paste.is_valid():
            return _add(request, tournament, read_lines(paste.cleaned_data["text"]))
        if person.is_valid():
            return _add(request, tournament, [person.described()])
    except Refused as refusal:
        if paste.is_bound:
            paste.add_error("text", str(refusal))
        else:
            person.add_error(None, str(refusal))
    return None


def _suggested(request: StaffRequest, tournament: Tournament) -> dict[str, Any]:
    """For a name, an ID or a whole line such as "Anna Berg 1850"."""
    query = tidy(request.GET.get("q", ""))[:200]
    if not query:
        return {}
    context: dict[str, Any] = {"query": query}
    name = query
    if not query.isdecimal():
        try:
            context["new"] = read_line(query)
            name = context["new"].name
        except BadFile as mistake:
            context["mistake"] = str(mistake)
    found = suggest(
        name, list_code(tournament.rated_on, tournament.speed), tournament.speed, limit=8, user=request.user
    )
    entered = tournament.entries.filter(player__in=[each.player for each in found if each.player])
    entry_of = {entry.player_id: entry for entry in entered}
    return context | {"suggestions": [(person, player, player and entry_of.get(player.pk)) for person, player in found]}


def _picked(request: StaffRequest, tournament: Tournament) -> tuple[list[Described], list[Player | None] | None]:
    """A suggestion carries no rating, so the entry goes on following the list until round 1."""
    if "line" in request.POST:
        return [read_line(request.POST["line"])], [None]
    if player := find_player(whole_number(request.POST.get("player", "")) or 0, Player.objects.known_to(request.user)):
        return [player.described()], [player]
    fide_id = whole_number(request.POST.get("fide", "")) or 0
    if record := fide_records([fide_id]).get(fide_id):
        return [record.described(tournament.speed)._replace(rating=0, k=0)], None
    raise Refused(_("That player is no longer listed. Search again."))


def _add(
    request: StaffRequest, tournament: Tournament, people: list[Described], chosen: list[Player | None] | None = None
) -> HttpResponse:
    """New names are entered at once. Where the registry may know a name, the organiser is asked first."""
    if chosen is None:
        choices = Choices(match_players(people, request.user), request.POST, final="matched" in request.POST)
        if "matched" not in request.POST and any(map(_doubtful, choices.matches)):
            refuse_doubles(tournament, people, [match.sure_player for match in choices.matches])
            return _ask_who(request, tournament, choices)
        chosen = choices.checked()
    added = add_entries(tournament, request.user, people, chosen, missed_rounds(request))
    if len(added) > 1:
        messages.success(request, _("Added %d players.") % len(added))
    else:
        messages.success(request, _("Added %(name)s as number %(number)d.") % vars(added[0]))
    _mention_kept_ratings(request, people, added)
    mention_draft(request, tournament)
    one_by_one = request.POST.keys() & _PICKS
    return redirect(reverse("entries", args=[tournament.slug], query={"more": "1"} if one_by_one else None))


def _mention_kept_ratings(request: HttpRequest, people: list[Described], added: list[Entry]) -> None:
    overruled = [
        _("%(name)s %(kept)d, not %(given)d") % {"name": entry, "kept": entry.rating, "given": person.rating}
        for person, entry in zip(people, added, strict=True)
        if person.rating not in (0, entry.rating)
    ]
    if overruled:
        told = _("Known players start from this site's list: %s. To overrule it, type the rating on the player's page.")
        messages.warning(request, told % some_names(overruled))


def _doubtful(match: Match) -> bool:
    return match.verdict is Verdict.LIKELY


def _ask_who(request: HttpRequest, tournament: Tournament, choices: Choices) -> HttpResponse:
    kept = kept_ratings(tournament, choices.players)
    pairs = list(zip(choices.matches, choices.cells(), strict=True))
    rows = [
        {
            "typed": f"{match.person.name} {match.person.rating or ''}",
            "who": cell,
            "rating": kept.get(match.player.pk) or match.person.rating or None,
        }
        for match, cell in pairs
        if match.player and _doubtful(match)
    ]
    context = {"tournament": tournament, "table": MatchTable(rows), "count": len(pairs), "kept": bool(kept)}
    return render(request, "tournaments/entries/matches.html", context)
