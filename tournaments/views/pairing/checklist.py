"""The arbiter's checklist: each player's score, colours and floats as the pairing of a round sees them."""

from collections.abc import Iterable
from functools import cache
from html import escape
from typing import Any

from django.http import Http404, HttpResponse
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from players.shared.tables import Cell, LeanTable, Markup, Name, Number, Text, table_page
from tournaments.models import Role, Tournament
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Colour, Crosstable, Outcome
from tournaments.rules.pairing.checklist import ChecklistLine
from tournaments.rules.pairing.replay import before
from tournaments.rules.teams.projection import competitors_of
from tournaments.tables import Score, card_links
from tournaments.views.hall.pairing_tables import COLOURS
from tournaments.views.staff import StaffRequest, staff_page

ENGINES_COLUMNS = ("due", "earlier_float", "last_float", "may_have_bye")  # each shown if the engine heeds it


class Checklist(LeanTable):
    number = Number(pgettext_lazy("number", "No"), title=_("Pairing number"), css="tight")
    player = Name(_("Player"))
    team = Name(_("Team"))
    score = Score(_("Pts"), title=_("Pairing score"), css="strong")
    colours = Markup(_("Colours"), title=_("Colours in played games"), css="colour")
    difference = Number(_("CD"), title=_("Colour difference: Whites less Blacks"))
    due = Text(_("Due"), title=_("Colour preference"), css="colour")
    earlier_float = Text(_("Float before"), title=_("Float two rounds ago"), css="colour")
    last_float = Text(_("Last float"), title=_("Float in the last round"), css="colour")
    may_have_bye = Text(_("Bye"), title=_("Whether the pairing-allocated bye is barred"))
    met = Text(_("Has played"), css="colour")
    paired = Text(_("This round"), css="colour")


def colour_strip(colours: Iterable[Colour]) -> Cell:
    pieces = "".join(f'<i class="piece {colour}"></i>' for colour in colours)
    letters = "".join(colours).upper()
    return Cell(
        letters, pieces and f'<span class="strip" role="img" aria-label="{escape(" ".join(letters))}">{pieces}</span>'
    )


@staff_page(Role.HELPER)
def checklist(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    table = competitors_of(load_crosstable(tournament, draft=True))
    awaited = not tournament.progress.has_draft and table.rounds_paired < table.rounds
    rounds = range(1, table.rounds_paired + awaited + 1)
    number = next((n for n in rounds if str(n) == request.GET.get("round", str(len(rounds)))), None)
    if number is None:
        raise Http404
    lines = table.engine.checklist(_to_be_paired(tournament, table, number))
    hidden = [column for column in ENGINES_COLUMNS if all(getattr(line, column) is None for line in lines)]
    hidden += ["paired"] if number > table.rounds_paired else []
    hidden.append("player" if tournament.for_teams else "team")
    rows = Checklist(_rows(tournament, table, number, lines), exclude=hidden)
    context = {"tournament": tournament, "number": number, "rounds": rounds, "on_rounds": True}
    name = f"{tournament.slug}-checklist-{number}"
    return table_page(request, "tournaments/pairing/checklist.html", context, rows, name)


def _to_be_paired(tournament: Tournament, table: Crosstable, number: int) -> Crosstable:
    """The tournament before that round, with everyone marked absent who is not to be paired in it."""
    if number > table.rounds_paired:
        return table
    earlier = before(table, number)
    if number < table.rounds_paired or not tournament.progress.has_draft:
        return earlier
    # A draft may still be without some of those who are present.
    asked = competitors_of(load_crosstable(tournament)).players
    players = {n: asked[n] if player.byes_ahead else player for n, player in earlier.players.items()}
    return earlier._replace(players=players)


def _rows(tournament: Tournament, table: Crosstable, number: int, lines: list[ChecklistLine]) -> list[dict[str, Any]]:
    link, word = card_links(tournament), cache(str)
    colours = {colour: str(name) for colour, name in COLOURS.items()}
    barred, bye, game = gettext("barred"), gettext("bye"), gettext("%(colour)s against %(opponent)d")
    kind = "team" if tournament.for_teams else "player"
    rows: list[dict[str, Any]] = []
    for line in lines:
        player = table.players[line.number]
        row = {
            "number": line.number,
            kind: link(player),
            "score": line.score,
            "colours": colour_strip(line.colours),
            "difference": line.colours.count(Colour.WHITE) - line.colours.count(Colour.BLACK),
            "due": word(line.due or ""),
            "earlier_float": word(line.earlier_float or ""),
            "last_float": word(line.last_float or ""),
            "may_have_bye": None if line.may_have_bye else barred,
            "met": ", ".join(map(str, line.met)),
        }
        for turn in player.turns[number - 1 : number]:
            if turn.colour:
                row["paired"] = game % {"colour": colours[turn.colour], "opponent": turn.opponent}
            else:
                row["paired"] = None if turn.outcome is Outcome.ZERO_BYE else bye
        if rows and rows[-1]["score"] != line.score:
            row["attributes"] = 'class="new-group"'
        rows.append(row)
    return rows
