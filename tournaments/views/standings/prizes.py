"""The prize list, and the organiser's pages for it."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext as _

from players.formats.facts import whole_number
from players.rules.names import sort_key
from players.shared.messages import ordinal
from players.shared.refusals import Refused
from players.shared.tables import LeanTable, Name, Number, Text, table_page
from tournaments.actions.prizes import pass_over, remove_prizes, save_prizes, set_prize_rules
from tournaments.forms.groups import GroupForm, TeamPrizesForm, group_query
from tournaments.forms.prizes import PlaceFormSet, PrizeRulesForm
from tournaments.models import Entry, Role, Tournament
from tournaments.models.loading import published_crosstable
from tournaments.models.prize import PrizeRules, prize_categories
from tournaments.models.standings import published_ranking
from tournaments.models.team_standings import published_best_by_board
from tournaments.rules.crosstable import points_text
from tournaments.rules.prizes import Award, Sharing, award, eligible, not_won
from tournaments.rules.sharing import Prize, Share
from tournaments.rules.standings import Standing
from tournaments.tables import card_links
from tournaments.views.public import public_page
from tournaments.views.staff import StaffRequest, refusals_on, staff_page
from tournaments.views.standings.ranked import affiliations

TEMPLATE = "tournaments/standings/prizes.html"


@public_page
def prizes(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if "format" in request.GET:
        return table_page(request, TEMPLATE, {}, prizes_table(tournament), f"{tournament.slug} prizes")
    rules, categories = PrizeRules.of(tournament), prize_categories(tournament)
    ranking = published_ranking(tournament)
    offered = [prize for category in categories for prize in category.prizes]
    passed_over, awards = _passed_over(tournament), _awards(tournament, offered)
    context = {
        "tournament": tournament,
        "round": ranking.round,
        "rules": rules,
        "passed_over": passed_over.values(),
        "categories": _listed(tournament, rules),
        "winners": _winners(tournament, rules, awards),
        "total": rules.money(total) if (total := sum(each.cents for each in awards)) else "",
        "not_won": [
            f"{_prize_name(prize)} ({rules.worth(prize)})" for prize in not_won(offered, awards) if ranking.round
        ],
    }
    return render(request, TEMPLATE, context)


@staff_page(Role.ARBITER)
def manage_prizes(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    if request.POST.keys() & {"pass_over", "restore"}:
        return _pass_over(request, tournament)
    rules = PrizeRules.of(tournament)
    categories = _listed(tournament, rules)
    form = PrizeRulesForm(request.POST or None, instance=rules)
    if form.is_valid():
        set_prize_rules(tournament, request.user, Sharing(rules.sharing), rules.currency)
        messages.success(request, _("The prize rules are saved."))
        return redirect(request.path)
    passed_over = _passed_over(tournament)
    everyone = [each.player for each in published_ranking(tournament)]
    if tournament.for_teams:
        everyone += sorted(published_crosstable(tournament).players.values(), key=lambda player: sort_key(player.name))
    players = (player for player in everyone if player.id not in passed_over)
    context = {
        "tournament": tournament,
        "form": form,
        "categories": categories,
        "passed_over": passed_over,
        "players": format_html_join("", '<option value="{}">{}</option>', ((each.id, each.name) for each in players)),
    }
    return render(request, "tournaments/standings/manage_prizes.html", context)


@staff_page(Role.ARBITER)
def edit_prizes(request: StaffRequest, tournament: Tournament, category_id: int | None = None) -> HttpResponse:
    if category_id and "remove" in request.POST:
        remove_prizes(tournament, request.user, category_id, request.confirmed)
        messages.success(request, _("The prizes are removed."))
        return redirect("manage-prizes", tournament.slug)
    category = get_object_or_404(tournament.prize_categories, pk=category_id) if category_id else None
    stored = category.places if category else []
    initial = [{"amount": Decimal(cents) / 100 or None, "item": item} for cents, item in stored]
    form_class = partial(TeamPrizesForm, tournament.match_rules.boards) if tournament.for_teams else GroupForm
    form = form_class(request.POST or None, initial=category.conditions if category else {})
    places = PlaceFormSet(request.POST) if request.POST else PlaceFormSet(initial=initial)
    if form.is_valid() and places.is_valid():
        with refusals_on(form):
            save_prizes(tournament, request.user, form.group(), [each.place() for each in places], category_id)
            messages.success(request, _("The prizes are saved."))
            return redirect("manage-prizes", tournament.slug)
    context = {"tournament": tournament, "category": category, "form": form, "places": places}
    return render(request, "tournaments/standings/edit_prizes.html", context | affiliations(tournament))


def _pass_over(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    passing = "pass_over" in request.POST
    chosen = whole_number(request.POST["pass_over" if passing else "restore"])
    entry = Entry.with_teams.filter(tournament=tournament, pk=chosen or 0).first()
    if entry is None:
        raise Refused(_("That player is no longer in this tournament."))
    pass_over(tournament, request.user, entry, passing)
    done = _("%(name)s wins no prize.") if passing else _("%(name)s can win prizes again.")
    messages.success(request, done % {"name": entry})
    return redirect(request.path)


def prizes_won(tournament: Tournament) -> dict[int, list[str]]:
    """The names of the prizes, by the winner's entry id."""
    return {winner["entry"]: list(winner["prizes"]) for winner in winners(tournament)}


def prizes_table(tournament: Tournament) -> LeanTable:
    """The winners as one plain table."""
    rules = PrizeRules.of(tournament)
    rows = [
        winner | {"prizes": "; ".join(" · ".join(filter(None, prize)) for prize in winner["prizes"].items())}
        for winner in winners(tournament)
    ]
    columns = [
        ("rank", Number(_("Rank"), css="tight")),
        ("who", Name(_("Name"))),
        ("prizes", Text(_("Prize"))),
        ("amount", Number(f"{_('Amount')} {rules.currency}".strip(), decimals=2)),
    ]
    return LeanTable(rows, extra_columns=columns)


def winners(tournament: Tournament) -> list[dict[str, Any]]:
    """As they stand after the last complete round."""
    offered = [prize for category in prize_categories(tournament) for prize in category.prizes]
    return _winners(tournament, PrizeRules.of(tournament), _awards(tournament, offered))


def _winners(tournament: Tournament, rules: PrizeRules, awards: list[Award]) -> list[dict[str, Any]]:
    ranking, link = published_ranking(tournament), card_links(tournament)
    return [
        {
            "rank": each.standing.rank,
            "entry": each.standing.player.id,
            "player": each.standing.player,
            "who": link(each.standing.player),
            "points": (ranking.tally.text if each.standing.player.id in ranking.index_of_entry else points_text)(
                each.standing.score
            ),
            "prizes": _won(each),
            "undecided": each.undecided,
            "amount": Decimal(each.cents) / 100 or None,
            "money": rules.money(each.cents) if each.cents else "",
            "share": _share(each, rules),
        }
        for each in awards
    ]


def _awards(tournament: Tournament, offered: list[Prize]) -> list[Award]:
    """The teams' prizes and each board's are divided by themselves."""
    sharing, passed_over = Sharing(PrizeRules.of(tournament).sharing), _passed_over(tournament)
    return [
        each
        for board in sorted({prize.group.board for prize in offered})
        for each in award(
            eligible(_field(tournament, board), passed_over),
            [prize for prize in offered if prize.group.board == board],
            sharing,
            tournament.start_date.year,
        )
    ]


def _field(tournament: Tournament, board: int) -> Sequence[Standing]:
    """The ranking from which a category's winners come. A change of format may have done away with its board."""
    ranking = published_ranking(tournament)
    if not board:
        return ranking
    return published_best_by_board(tournament, ranking.round).get(board, ()) if tournament.for_teams else ()


def _passed_over(tournament: Tournament) -> dict[int, str]:
    entries = Entry.with_teams.filter(tournament=tournament, passed_over=True, no_show=False)
    return dict(entries.values_list("id", "name"))


def _listed(tournament: Tournament, rules: PrizeRules) -> list[dict[str, Any]]:
    year, listed = tournament.start_date.year, []
    for category in prize_categories(tournament):
        group = category.group
        players = [each.player for each in _field(tournament, group.board)]
        address = f"{tournament.get_absolute_url()}?{group_query(group)}".removesuffix("?")
        if group.board and tournament.for_teams:
            address = reverse("best-by-board", args=[tournament.slug], fragment=f"board-{group.board}")
        listed.append(
            {
                "id": category.pk,
                "name": str(category),
                "address": address,
                "prizes": [rules.worth(prize) for prize in category.prizes],
                "players": sum(group.includes(player, year) for player in players),
                "ageless": sum(not player.birth_year for player in players) if group.under or group.over else 0,
            }
        )
    return listed


def _prize_name(prize: Prize) -> str:
    return f"{prize.group.name}: {ordinal(prize.place)}"


def _won(won: Award) -> dict[str, str]:
    """The name of each prize, with its item. Among equal sharers it means nothing who brought which money."""
    alike = (won.by_rank or won.share).sharers > 1
    lines: dict[str, str] = {}
    for prize in won.prizes:
        if prize.item or not alike:
            lines[_prize_name(prize)] = prize.item or lines.get(_prize_name(prize), "")
    if won.cents and (alike or not any(prize.cents for prize in won.prizes)):
        pool = won.share.pool or (won.by_rank or won.share).pool
        lines[_("A share of %(prizes)s") % {"prizes": "; ".join(map(_prize_name, pool))}] = ""
    return lines


def _share(won: Award, rules: PrizeRules) -> str:
    def worded(share: Share) -> str:
        amounts = " + ".join(rules.money(prize.cents) for prize in share.pool)
        if amounts and share.sharers > 1:
            return _("%(amounts)s shared by %(players)d") % {"amounts": amounts, "players": share.sharers}
        return amounts or rules.money(0)

    if won.by_rank and won.by_rank != won.share and won.cents:
        halves = {"own": worded(won.by_rank), "pool": worded(won.share)}
        return _("Hort system: half of %(own)s, and half of %(pool)s") % halves
    return worded(won.share) if won.cents and (won.share.sharers > 1 or len(won.share.pool) > 1) else ""
