"""The prize list, and the organiser's pages for it."""

from decimal import Decimal
from typing import Any

from django.contrib import messages
from django.contrib.humanize.templatetags.humanize import ordinal
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.html import format_html_join
from django.utils.translation import gettext as _

from tournaments.actions.prizes import pass_over, remove_prizes, save_prizes, set_prize_rules
from tournaments.forms.groups import GroupForm, group_query
from tournaments.forms.prizes import PlaceFormSet, PrizeRulesForm
from tournaments.models import Role, Tournament
from tournaments.models.prize import PrizeRules, prize_categories
from tournaments.models.standings import published_ranking
from tournaments.rules.prizes import Award, Sharing, award, eligible, not_won
from tournaments.rules.sharing import Prize, Share
from tournaments.tables import card_links
from tournaments.views.entries.attendance import posted_entry
from tournaments.views.public import public_page
from tournaments.views.staff import StaffRequest, refusals_on, staff_page
from tournaments.views.standings.ranked import affiliations


@public_page
def prizes(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    rules, categories = PrizeRules.of(tournament), prize_categories(tournament)
    ranking, link = published_ranking(tournament), card_links(tournament)
    offered = [prize for category in categories for prize in category.prizes]
    passed_over, awards = _passed_over(tournament), _awards(tournament, offered)
    context = {
        "tournament": tournament,
        "round": ranking.round,
        "rules": rules,
        "passed_over": passed_over.values(),
        "categories": _listed(tournament, rules),
        "winners": [
            {
                "rank": each.standing.rank,
                "entry": each.standing.player.id,
                "who": link(each.standing.player),
                "points": ranking.tally.text(each.standing.score),
                "prizes": _won(each),
                "undecided": each.undecided,
                "money": rules.money(each.cents) if each.cents else "",
                "share": _share(each, rules),
            }
            for each in awards
        ],
        "total": rules.money(total) if (total := sum(each.cents for each in awards)) else "",
        "not_won": [
            f"{_prize_name(prize)} ({rules.worth(prize)})" for prize in not_won(offered, awards) if ranking.round
        ],
    }
    return render(request, "tournaments/standings/prizes.html", context)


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
    players = (each.player for each in published_ranking(tournament) if each.player.id not in passed_over)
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
    form = GroupForm(request.POST or None, initial=category.conditions if category else {})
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
    entry = posted_entry(tournament, request.POST["pass_over" if passing else "restore"])
    pass_over(tournament, request.user, entry, passing)
    done = _("%(name)s wins no prize.") if passing else _("%(name)s can win prizes again.")
    messages.success(request, done % {"name": entry})
    return redirect(request.path)


def prizes_won(tournament: Tournament) -> dict[int, list[str]]:
    """The names of the prizes, by the winner's entry id."""
    offered = [prize for category in prize_categories(tournament) for prize in category.prizes]
    return {each.standing.player.id: list(_won(each)) for each in _awards(tournament, offered)}


def _awards(tournament: Tournament, offered: list[Prize]) -> list[Award]:
    players = eligible(published_ranking(tournament), _passed_over(tournament))
    return award(players, offered, Sharing(PrizeRules.of(tournament).sharing), tournament.start_date.year)


def _passed_over(tournament: Tournament) -> dict[int, str]:
    return dict(tournament.entries.filter(passed_over=True, no_show=False).values_list("id", "name"))


def _listed(tournament: Tournament, rules: PrizeRules) -> list[dict[str, Any]]:
    players, year = published_ranking(tournament).table.players.values(), tournament.start_date.year
    return [
        {
            "id": category.pk,
            "name": str(category),
            "query": group_query(group := category.group),
            "prizes": [rules.worth(prize) for prize in category.prizes],
            "players": sum(group.includes(player, year) for player in players),
            "ageless": sum(not player.birth_year for player in players) if group.under or group.over else 0,
        }
        for category in prize_categories(tournament)
    ]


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
