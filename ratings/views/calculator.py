"""The rules applied to figures that a visitor types."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from players.shared.tables import Change, LeanTable, Number, Text
from ratings.forms import CategoryForm, GamesForm
from ratings.rules.category import MeanAndCategory, category, category_span
from ratings.rules.elo import ESTABLISHED, change_figure, exact_change_text, rating_change, whole_points
from ratings.rules.performance import Tally, first_rating
from ratings.rules.tables import half_up
from ratings.views.words import CLASSES

CATEGORIES = range(1, 25)


class GamesTable(LeanTable):
    opponent = Number(_("Opponent"))
    result = Text(_("Result"), css="n")
    expected = Number(_("Expected"), decimals=2)
    change = Change(_("Change"), decimals=2)


@require_safe
def calculator(request: HttpRequest) -> HttpResponse:
    games = GamesForm(request.GET if "games" in request.GET else None)
    category_form = CategoryForm(request.GET if "ratings" in request.GET else None)
    spans = [(number, *category_span(number)) for number in CATEGORIES]
    context = {
        "games": games,
        "category": category_form,
        "outcome": _outcome(games) if games.is_valid() else None,
        "strength": _mean_and_category(category_form.cleaned_data["ratings"]) if category_form.is_valid() else None,
        "categories": list(zip(spans[:12], spans[12:], strict=True)),
        "classes": CLASSES,
    }
    return render(request, "ratings/calculator.html", context)


def _outcome(form: GamesForm) -> dict[str, Any]:
    rating, games, rules = form.cleaned_data["rating"], form.cleaned_data["games"], form.chosen_rules
    tally = Tally(len(games), sum(score for _rating, score in games), sum(opponent for opponent, _score in games))
    if not rating:
        # A zero in a player's first tournament is disregarded (B.02 art. 8.2.1).
        return {"tally": tally, "first": first_rating(tally)} if tally.half_points else {"tally": tally, "zero": True}
    rated = [(opponent, score) for opponent, score in games if rules.rates(rating, opponent)]
    full_k = form.cleaned_data["k"] or rules.k(rating, ESTABLISHED).value
    k = rules.limited(full_k, len(rated))
    expected = rules.expected(rating, [opponent for opponent, _score in rated])
    change = rating_change(k, 50 * sum(score for _opponent, score in rated) - sum(expected))
    new_rating = rating + whole_points(change)
    rows = [
        {
            "opponent": opponent,
            "result": "0½1"[score],
            "expected": share / 100,
            "change": change_figure(rating_change(k, 50 * score - share), 2),
        }
        for (opponent, score), share in zip(rated, expected, strict=True)
    ]
    return {
        "tally": tally,
        "table": GamesTable(rows),
        "k": k,
        "limited": k < full_k,
        "left_out": len(games) - len(rated),
        "expected": sum(expected) / 100,
        "change": exact_change_text(change),
        "rating": new_rating if new_rating >= rules.floor else None if rules.fide else rules.floor,
        "below_floor": rules.fide and new_rating < rules.floor,
        "at_floor": not rules.fide and new_rating < rules.floor,
    }


def _mean_and_category(ratings: list[int]) -> MeanAndCategory:
    """A single rating has a category here, since people type in a mean that they already know."""
    mean = half_up(sum(ratings), len(ratings))
    return MeanAndCategory(mean, category(mean))
