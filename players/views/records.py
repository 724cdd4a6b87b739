"""The pages on which a record is corrected, merged or anonymised."""

from functools import wraps

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from players.actions.matching import likely_duplicates, search_players
from players.actions.records import anonymise_player, check_rights, edit_player, free_text_naming, merge_players
from players.forms import PlayerForm
from players.models import Player, find_player
from players.rules.people import differ
from players.shared.access import UserRequest, View, organiser_page
from players.shared.refusals import Refused


def record_page(view: View) -> View:
    """Calls `view(request, user, player, ...)` for those who may change the player; others are told why not."""

    @wraps(view)
    def guarded(request: UserRequest, player_id: int, **arguments: int) -> HttpResponseBase:
        if (player := find_player(player_id, Player.objects.known_to(request.user))) is None:
            raise Http404
        try:
            check_rights(request.user, player)
            return view(request, request.user, player, **arguments)
        except Refused as refusal:
            return render(request, "players/refused.html", {"player": player, "reason": refusal}, status=403)

    return organiser_page(guarded)


@record_page
def edit(request: HttpRequest, user: User, player: Player) -> HttpResponse:
    initial = {**player.person_fields(), "born": str(player.birth_date_for(user) or player.birth_year or "")}
    form = PlayerForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        edit_player(user, player, form.described())
        messages.success(request, _("Saved."))
        return redirect("player-edit", player.pk)
    query = request.GET.get("q", "")[:100]
    others = search_players(query, user, 20) if query else likely_duplicates(player.described_for(user), user)[:20]
    context = {"player": player, "form": form, "query": query, "others": [one for one in others if one != player]}
    return render(request, "players/edit.html", context)


@record_page
def merge(request: HttpRequest, user: User, player: Player, other_id: int) -> HttpResponse:
    other = get_object_or_404(Player.objects.known_to(user), pk=other_id)
    check_rights(user, other)
    if request.method == "POST":
        kept, dropped = (other, player) if request.POST.get("keep") == str(other.pk) else (player, other)
        try:
            merge_players(user, kept, dropped)
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            messages.success(request, _("The two records are now one."))
            return redirect("player-edit", kept.pk)
    different = differ(player.described_for(user), other.described_for(user))
    context = {"player": player, "records": [player, other], "differ": different}
    return render(request, "players/merge.html", context)


@record_page
def anonymise(request: HttpRequest, user: User, player: Player) -> HttpResponse:
    # Found beforehand, since afterwards there is no name left to look for.
    free_text = free_text_naming(user, player)
    if request.method == "POST" and request.POST.get("confirmed"):
        player = anonymise_player(user, player)
        if not free_text:
            return redirect("player", player.pk)
    return render(request, "players/anonymise.html", {"player": player, "free_text": free_text})
