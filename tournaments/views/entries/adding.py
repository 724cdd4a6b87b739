"""The list of entries, and the ways of adding to it: picking, typing and pasting."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from players.formats.columns import NAME
from players.formats.entry_list import read_entry_list
from players.formats.facts import whole_number
from players.formats.lines import read_line
from players.formats.sheets import read_typed
from players.models import Player, find_player
from players.rules.names import tidy
from players.rules.people import PersonDetails
from players.shared.messages import some_names
from players.shared.previews import who_cells
from players.shared.refusals import BadFile, Refused
from players.shared.tables import LeanTable, Markup, Number, Text, table_page
from ratings.actions.suggestions import suggest
from ratings.models import list_code
from ratings.models.fide_list import fide_months, fide_records
from tournaments.actions.attendance import arrived, check_in
from tournaments.actions.entries import add_entries, already_entered
from tournaments.actions.entry_lists import Comparison, NeedsAnswers, enter_list
from tournaments.actions.fide_refresh import refresh_from_fide
from tournaments.forms.entries import PasteForm, PersonForm
from tournaments.models import Entry, Role, Tournament
from tournaments.models.other_lists import from_another_month
from tournaments.rules.crosstable import Outcome
from tournaments.views.entries.tables import EntryTable, entry_rows, without_empty_columns
from tournaments.views.staff import StaffRequest, refusals_on, staff_page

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
        "closed": tournament.progress.finished
        or (tournament.structure.fixed_field and started and not tournament.for_teams),
        "other_month": from_another_month(tournament),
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
    changed, unknown = refresh_from_fide(tournament, request.user, request.confirmed)
    done = ngettext("FIDE's list changed %d entry.", "FIDE's list changed %d entries.", changed) % changed
    messages.success(request, done if changed else _("FIDE's list changed nothing."))
    if unknown:
        messages.warning(request, _("FIDE does not list these under that ID and name: %s") % some_names(unknown))
    return redirect("entries", tournament.slug)


def missed_rounds(request: HttpRequest) -> Outcome:
    return Outcome.HALF_BYE if request.POST.get("missed") == Outcome.HALF_BYE else Outcome.ZERO_BYE


def mention_dealt(request: HttpRequest, players: int) -> None:
    if players:
        told = ngettext("%d player went to another section.", "%d players went to other sections.", players)
        messages.success(request, told % players)


def mention_check_in(request: HttpRequest, tournament: Tournament) -> None:
    """A file or a sign-up does not show that someone is in the hall, so it ticks nobody."""
    if (number := tournament.round_to_check_in) and arrived(tournament, number).exists():
        messages.warning(request, _("The check-in is under way. Tick the new players there once they have arrived."))


def mention_draft(request: HttpRequest, tournament: Tournament) -> None:
    if tournament.progress.has_draft and not tournament.structure.fixed_field:
        reminder = _("Round %d has a draft. Check it before you publish it.")
        messages.warning(request, reminder % (tournament.progress.round + 1))


def _submit(request: StaffRequest, tournament: Tournament, paste: PasteForm, person: PersonForm) -> HttpResponse | None:
    """Returns None if a form has a mistake, so that the page is shown again with it."""
    if request.POST.keys() & _PICKS:
        return _pick(request, tournament)
    if paste.is_valid():
        with refusals_on(paste, "text"):
            return _add_typed(request, tournament, paste.cleaned_data["text"])
    if person.is_valid():
        with refusals_on(person):
            return _add(request, tournament, [person.described()])
    return None


def _add_typed(request: StaffRequest, tournament: Tournament, text: str) -> HttpResponse:
    """Plain lines go in at once. Cells, and lines of which something is guessed or left out, go to the preview."""
    sheet = read_typed(text)
    if not sheet.separator:
        found = read_entry_list(sheet, (NAME,), {NAME.key: 0})
        if found.mistakes:
            raise BadFile(found.mistakes[0].message, found.mistakes[0].line)
        if not found.warnings:
            return _add(request, tournament, found.people)
    preview = reverse("import-entries", args=[tournament.slug], query=None if sheet.separator else {"typed": "1"})
    return HttpResponseRedirect(preview, preserve_request=True)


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
    if "newcomers" in request.GET:  # The check-in lists the others itself.
        found = [each for each in found if not (each.player and each.player.pk in entry_of)]
    return context | {"suggestions": [(person, player, player and entry_of.get(player.pk)) for person, player in found]}


def _pick(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    """A suggestion carries no rating, so the entry goes on following the list until round 1."""
    player_id, fide_id = (whole_number(request.POST.get(name, "")) or 0 for name in ("player", "fide"))
    player = find_player(player_id, Player.objects.known_to(request.user)) if player_id else None
    if "line" in request.POST:
        person = read_line(request.POST["line"])
    elif player:
        person = player.described()
    elif record := fide_records([fide_id]).get(fide_id):
        return _add(request, tournament, [record.described(tournament.speed)._replace(rating=0, k=0)])
    else:
        raise Refused(_("That player is no longer listed. Search again."))
    [entry] = add_entries(
        tournament, request.user, [person], [player], missed_rounds(request), request.confirmed, at_the_desk=True
    )
    return _report(request, tournament, [(person, entry)])


def _add(request: StaffRequest, tournament: Tournament, people: list[PersonDetails]) -> HttpResponse:
    """New names are entered at once. Where someone else may be meant, the organiser is asked first."""
    answered = "matched" in request.POST
    if answered and Comparison(tournament, request.user, people, request.POST, asking=True).choices.unanswered:
        return _ask_who(request, tournament, people)
    try:
        done = enter_list(
            tournament,
            request.user,
            people,
            request.POST,
            missed=missed_rounds(request),
            confirmed=request.confirmed,
            at_the_desk=True,
            unseen=not answered,
        )
    except NeedsAnswers:
        return _ask_who(request, tournament, people)
    mention_dealt(request, done.dealt)
    if len(done.passed_over) == 1:
        messages.warning(request, str(already_entered(done.passed_over[0])))
    elif done.passed_over:
        names = some_names([entry.name for entry in done.passed_over])
        messages.warning(request, _("These are already entered: %s.") % names)
    return _report(request, tournament, done.added)


def _report(request: StaffRequest, tournament: Tournament, added: list[tuple[PersonDetails, Entry]]) -> HttpResponse:
    if len(added) == 1:
        messages.success(request, _("Added %(name)s as number %(number)d.") % vars(added[0][1]))
    elif added:
        messages.success(request, ngettext("Added %d player.", "Added %d players.", len(added)) % len(added))
    number, at_check_in = tournament.round_to_check_in, "present" in request.POST
    ticked = number and (at_check_in or arrived(tournament, number).exists())
    for _person, entry in added if ticked else ():
        check_in(tournament, request.user, entry, number=number)
    if added and ticked and not at_check_in:
        messages.success(request, _("The check-in is under way, so they are ticked as present."))
    overruled = [
        _("%(name)s %(kept)d, not %(given)d") % {"name": entry, "kept": entry.rating, "given": person.rating}
        for person, entry in added
        if person.rating not in (0, entry.rating)
    ]
    if overruled:
        told = _("Known players start from this site's list: %s. To overrule it, type the rating on the player's page.")
        messages.warning(request, told % some_names(overruled))
    if without := [entry.name for person, entry in added if person.fide_id and not entry.fide_id]:
        messages.warning(request, _("Entered without a FIDE ID, since someone else has it: %s.") % some_names(without))
    if added:
        mention_draft(request, tournament)
    if at_check_in:
        return redirect("check-in", tournament.slug)
    one_by_one = request.POST.keys() & _PICKS
    return redirect(reverse("entries", args=[tournament.slug], query={"more": "1"} if one_by_one else None))


def _ask_who(request: StaffRequest, tournament: Tournament, people: list[PersonDetails]) -> HttpResponse:
    compared = Comparison(tournament, request.user, people, request.POST, asking=True)
    choices, kept = compared.choices, compared.site_ratings
    rows = [
        {
            "typed": f"{choice.match.person.name} {choice.match.person.rating or ''}",
            "who": cell,
            "rating": (choice.player and kept.get(choice.player.pk)) or choice.match.person.rating or None,
        }
        for choice, cell in zip(choices, who_cells(choices), strict=True)
        if choices.is_doubtful(choice)
    ]
    context = {
        "tournament": tournament,
        "table": MatchTable(rows),
        "choices": choices,
        "kept": bool(kept),
        "posted": [(name, value) for name, value in request.POST.items() if not name.startswith(("who-", "matched"))],
    }
    return render(request, "tournaments/entries/matches.html", context)
