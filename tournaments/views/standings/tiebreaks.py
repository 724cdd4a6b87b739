"""The organiser's tie-break page. The list is arranged in the address, and stored only by "Save"."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from players.formats.facts import whole_number
from players.shared.refusals import Refused
from ratings.rules.special import is_long
from tournaments.actions.tiebreaks import (
    MAX_TIEBREAKS,
    draw_lots,
    record_play_off,
    set_tiebreaks,
    type_values,
    undo_play_off,
)
from tournaments.forms.tiebreaks import PlayOffForm, TypedValuesForm, UnratedForm
from tournaments.models import Role, Tournament
from tournaments.models.standings import published_ranking, tiebreaks_of
from tournaments.rules.standings import Ranking
from tournaments.rules.structures.structure import Structure
from tournaments.rules.tiebreaks.codes import TieBreak, choose, every_tiebreak, parse
from tournaments.rules.tiebreaks.edition import Edition
from tournaments.rules.tiebreaks.modifiers import FORFEITS_COUNT, UNMODIFIED, Modifiers
from tournaments.views.staff import StaffRequest, staff_page
from tournaments.views.standings.ranked import tiebreak_meaning

TYPED = parse("TYPED")
VALUES_ON_A_PAGE = 100


@staff_page(Role.ARBITER)
def manage_tiebreaks(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    structure, saved = tournament.structure, tiebreaks_of(tournament)
    data = request.POST if request.method == "POST" else request.GET
    codes = [code for code in [*data.get("list", "").split(","), data.get("add", "")] if code]
    form = UnratedForm(tournament, request.POST or None)
    if form.is_valid():
        rating, skip = form.cleaned_data["unrated_rating"] or 0, form.cleaned_data["unrated"] == "skip"
        set_tiebreaks(tournament, request.user, codes, rating, unrated_left_out=skip, confirmed=request.confirmed)
        messages.success(request, _("The tie-breaks are saved."))
        return redirect(request.path)
    shown = choose(codes, structure) if codes else saved
    context = {
        "tournament": tournament,
        "form": form,
        "list": _joined(shown),
        "rows": [_row(shown, index) for index in range(len(shown))],
        "unsaved": shown != saved,
        "default": "" if shown == choose((), structure) else _joined(choose((), structure)),
        "offers": _offers(shown, structure) if len(shown) < MAX_TIEBREAKS else [],
        "on_ratings": any(tiebreak.definition.needs_ratings for tiebreak in shown),
        "unrated": tournament.progress.ratings.count(0),
        "typed": TYPED in saved,
        "long_event": is_long(tournament.start_date, tournament.end_date) and tournament.rated_on == "fide",
        "round_robin": structure.all_play_all,
        "edition": Edition.on(tournament.start_date).label,
    }
    if tournament.progress.finished:
        context |= _ties(published_ranking(tournament), whole_number(request.GET.get("rank", "")))
    return render(request, "tournaments/standings/manage_tiebreaks.html", context)


@staff_page(Role.ARBITER)
def typed_values(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    ranking = published_ranking(tournament)
    page = Paginator(ranking, VALUES_ON_A_PAGE).get_page(request.GET.get("page"))
    # The order may have changed since the page was shown, so what is posted says whom it is about.
    shown = [each for each in ranking if f"value-{each.player.id}" in request.POST] or list(page)
    form = TypedValuesForm([each.player for each in shown], request.POST or None)
    if form.is_valid():
        type_values(tournament, request.user, form.values())
        messages.success(request, _("Saved."))
        return redirect(request.get_full_path())
    rows = [(field, each.rank, ranking.tally.text(each.score)) for field, each in zip(form, shown, strict=True)]
    context = {"tournament": tournament, "rows": rows, "page": page, "in_use": TYPED in ranking.chosen}
    return render(request, "tournaments/standings/typed_values.html", context)


@require_POST
@staff_page(Role.ARBITER)
def settle_tie(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    entry_ids = [int(entry) for entry in request.POST.get("tie", "").split() if entry.isdecimal() and len(entry) < 20]
    form = PlayOffForm(request.POST, entry_ids)
    if "lots" in request.POST:
        draw_lots(tournament, request.user, set(entry_ids))
    elif "undo" in request.POST:
        undo_play_off(tournament, request.user, set(entry_ids))
    elif not form.is_valid() or len(set(form.order().values())) < 2:
        raise Refused(_("Give the places as whole numbers: 1 for the winner of the play-off, then 2, and so on."))
    else:
        record_play_off(tournament, request.user, form.order())
    messages.success(request, _("The standings show the new order."))
    return redirect("manage-tiebreaks", tournament.slug)


def _ties(ranking: Ranking, asked_for: int | None) -> dict[str, Any]:
    """The ties that the tie-breaks leave. One on points alone is shown if it is for first, settled or asked for."""
    unbroken = ranking.unbroken_ties()
    forms = [
        {
            "players": [(each.player, each.player.play_off if tie[0].rank != tie[-1].rank else "") for each in tie],
            "rank": tie[0].rank,
            "settled": tie[0].rank != tie[-1].rank,
        }
        for tie in unbroken
    ]
    on_points, other_ranks = [], []
    for tie in (tie for tie in ranking.level_on_points() if tie not in unbroken):
        settled = tie[0].player.number in ranking.played_off
        if settled or tie[0].rank in (1, asked_for):
            players = [(each.player, ranking.played_off.get(each.player.number, "")) for each in tie]
            on_points.append({"players": players, "rank": tie[0].rank, "settled": settled, "on_points": True})
        else:
            other_ranks.append(tie[0].rank)
    return {"ties": sorted(on_points + forms, key=itemgetter("rank")), "other_ranks": other_ranks}


def _joined(tiebreaks: Sequence[TieBreak]) -> str:
    return ",".join(tiebreak.code for tiebreak in tiebreaks) or "PTS"


def _row(tiebreaks: tuple[TieBreak, ...], index: int) -> dict[str, Any]:
    """A tie-break with the lists that its buttons lead to."""
    tiebreak, others = tiebreaks[index], tiebreaks[:index] + tiebreaks[index + 1 :]

    def moved_to(place: int) -> str:
        return _joined((*others[:place], tiebreak, *others[place:])) if 0 <= place < len(tiebreaks) else ""

    return {
        "name": tiebreak.name,
        "meaning": tiebreak_meaning(tiebreak),
        "up": moved_to(index - 1),
        "down": moved_to(index + 1),
        "without": _joined(others),
    }


def _offers(chosen: Sequence[TieBreak], structure: Structure) -> list[tuple[str, list[tuple[str, str]]]]:
    offered = [
        tiebreak
        for tiebreak in (*every_tiebreak(for_teams=structure.for_teams), TYPED)
        if tiebreak.allowed_in(structure) and (tiebreak not in chosen or tiebreak.orders_ties)
    ]
    if structure.all_play_all:  # Forfeits count as games there in any case.
        offered = [each for each in offered if each.modifiers.flag != FORFEITS_COUNT]
    else:
        offered = [each for each in offered if not each.definition.for_round_robins]
    usual = [tiebreak for tiebreak in offered if tiebreak.modifiers in (UNMODIFIED, Modifiers("C1"))]
    groups = [
        (_("For teams"), [each for each in usual if each.for_teams]),
        (_("Usual"), [each for each in usual if not each.for_teams]),
        (_("With other modifiers"), [each for each in offered if each not in usual]),
    ]
    return [(label, [(each.code, str(each.name)) for each in group]) for label, group in groups if group]
