"""The arbiter's checklist: each player's score, colours and floats as the pairing of a round sees them."""

from collections.abc import Iterable
from html import escape
from typing import Any

from django.http import Http404, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.shared.tables import Cell, LeanTable, Markup, Name, Number, Text, table_page
from tournaments.models import Role, Tournament
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Colour, Crosstable
from tournaments.rules.pairing.history import Entrant, Float, Strength, entrants
from tournaments.rules.pairing.replay import before
from tournaments.tables import Score, card_links
from tournaments.views.hall.pairing_tables import COLOURS
from tournaments.views.staff import StaffRequest, staff_page

STRENGTHS = {Strength.MILD: _("mild"), Strength.STRONG: _("strong"), Strength.ABSOLUTE: _("absolute")}
FLOATS = {Float.DOWN: _("↓ down"), Float.UP: _("↑ up"), None: ""}


class Checklist(LeanTable):
    number = Number(_("No"), title=_("Pairing number"), css="tight")
    player = Name(_("Player"))
    score = Score(_("Pts"), title=_("Pairing score"), css="strong")
    colours = Markup(_("Colours"), title=_("Colours in played games"), css="colour")
    difference = Number(_("CD"), title=_("Colour difference: Whites less Blacks"))
    due = Text(_("Due"), title=_("Colour preference"), css="colour")
    earlier_float = Text(_("Float before"), title=_("Float two rounds ago"), css="colour")
    last_float = Text(_("Last float"), title=_("Float in the last round"), css="colour")
    bye = Text(_("Bye"), title=_("May have the pairing-allocated bye"))
    met = Text(_("Has played"), css="colour")
    paired = Text(_("This round"), css="colour")


def colour_strip(colours: Iterable[Colour]) -> Cell:
    pieces = "".join(f'<i class="piece {colour}"></i>' for colour in colours)
    letters = "".join(colours).upper()
    return Cell(
        letters, pieces and f'<span class="strip" role="img" aria-label="{escape(" ".join(letters))}">{pieces}</span>'
    )


def due_colour(entrant: Entrant) -> str:
    colour, strength, _difference = entrant.preference
    return f"{COLOURS[colour]}, {STRENGTHS[strength]}" if colour else ""


@staff_page(Role.HELPER)
def checklist(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    table = load_crosstable(tournament, draft=True)
    awaited = not tournament.progress.has_draft and table.rounds_paired < table.rounds
    rounds = range(1, table.rounds_paired + awaited + 1)
    number = next((n for n in rounds if str(n) == request.GET.get("round", str(len(rounds)))), None)
    if number is None:
        raise Http404
    paired = number <= table.rounds_paired
    rows = Checklist(_rows(tournament, table, number), exclude=[] if paired else ["paired"])
    context = {"tournament": tournament, "number": number, "rounds": rounds, "on_rounds": True}
    name = f"{tournament.slug}-checklist-{number}"
    return table_page(request, "tournaments/pairing/checklist.html", context, rows, name)


def _rows(tournament: Tournament, table: Crosstable, number: int) -> list[dict[str, Any]]:
    link, paired = card_links(tournament), number <= table.rounds_paired
    floats = {direction: str(word) for direction, word in FLOATS.items()}
    colours = {colour: str(word) for colour, word in COLOURS.items()}
    barred, bye, game = gettext("barred"), gettext("bye"), gettext("%(colour)s against %(opponent)d")
    rows: list[dict[str, Any]] = []
    for entrant in entrants(before(table, number) if paired else table):
        player = table.players[entrant.number]
        row = {
            "number": entrant.number,
            "player": link(player),
            "score": entrant.score,
            "colours": colour_strip(entrant.colours),
            "difference": entrant.preference.difference,
            "due": due_colour(entrant),
            "earlier_float": floats[entrant.floats[1]],
            "last_float": floats[entrant.floats[0]],
            "bye": None if entrant.may_have_bye else barred,
            "met": ", ".join(map(str, entrant.met)),
        }
        if paired:
            turn = player.turns[number - 1]
            row["paired"] = game % {"colour": colours[turn.colour], "opponent": turn.opponent} if turn.colour else bye
        if rows and rows[-1]["score"] != entrant.score:
            row["attributes"] = 'class="new-group"'
        rows.append(row)
    return rows
