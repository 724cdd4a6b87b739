"""The outstanding games: a list for the players, and one on which the staff set their days."""

from django.contrib import messages
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.actions.postponing import set_new_day
from tournaments.forms.rounds import NewDayForm, checked
from tournaments.models import Game, Role, Seat, Tournament
from tournaments.views.public import public_page
from tournaments.views.staff import StaffRequest, staff_page


@public_page
def postponed(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return render(request, "tournaments/hall/postponed.html", {"tournament": tournament, "games": _games(tournament)})


@staff_page(Role.HELPER)
def manage_postponed(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        sent = checked(NewDayForm(request.POST))
        set_new_day(tournament, request.user, sent["game"], sent["day"])
        messages.success(request, _("The new day is published.") if sent["day"] else _("The game has no day now."))
        return redirect("manage-postponed", tournament.slug)
    context = {"tournament": tournament, "games": _games(tournament), "on_rounds": True, "on_postponed": True}
    return render(request, "tournaments/rounds/postponed.html", context)


def _games(tournament: Tournament) -> QuerySet[Game]:
    games = Game.objects.filter(round__tournament=tournament, round__published=True, postponed=True)
    seats = Seat.objects.filter(match=OuterRef("match")).values("entry__name")
    whites = Q(side=OuterRef("white_side"))
    # Until a team match has its line-ups, the teams stand in for the players.
    games = games.select_related("round", "match").annotate(
        white_name=Coalesce("white__name", Subquery(seats.filter(whites))),
        black_name=Coalesce("black__name", Subquery(seats.filter(~whites))),
        new_day=Coalesce("day", "match__day"),
    )
    return games.order_by("round__number", "match__table", "order", "board")
