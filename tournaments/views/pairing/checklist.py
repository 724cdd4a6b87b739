"""The arbiter's checklist: each player's score, colours and floats as the pairing of a round sees them."""

from collections.abc import Iterable
from functools import cache
from html import escape
from typing import Any

from django.http import Http404, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.shared.tables import Cell, LeanTable, Markup, Name, Number, Text, table_page
from tournaments.models import Role, Tournament
from tournaments.models.loading import load_crosstable
from tournaments.rules.crosstable import Colour, Crosstable, Outcome
from tournaments.rules.pairing.dutch.facts import FLOATS, colour_due
from tournaments.rules.pairing.history import entrants
from tournaments.rules.pairing.replay import before
from tournaments.tables import Score, card_links
from tournaments.views.hall.pairing_tables import COLOURS
from tournaments.views.staff import StaffRequest, staff_page

# A schedule that is fixed in advance takes no account of these.
SWISS_COLUMNS = ["due", "earlier_float", "last_float", "bye"]
# Matches of several games are paired without the Dutch system's colour preferences and floats.
DUTCH_COLUMNS = SWISS_COLUMNS[:3]


class Checklist(LeanTable):
    number = Number(_("No"), title=_("Pairing number"), css="tight")
    player = Name(_("Player"))
    score = Score(_("Pts"), title=_("Pairing score"), css="strong")
    colours = Markup(_("Colours"), title=_("Colours in played games"), css="colour")
    difference = Number(_("CD"), title=_("Colour difference: Whites less Blacks"))
    due = Text(_("Due"), title=_("Colour preference"), css="colour")
    earlier_float = Text(_("Float before"), title=_("Float two rounds ago"), css="colour")
    last_float = Text(_("Last float"), title=_("Float in the last round"), css="colour")
    bye = Text(_("Bye"), title=_("Whether the pairing-allocated bye is barred"))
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
    table = load_crosstable(tournament, draft=True)
    awaited = not tournament.progress.has_draft and table.rounds_paired < table.rounds
    rounds = range(1, table.rounds_paired + awaited + 1)
    number = next((n for n in rounds if str(n) == request.GET.get("round", str(len(rounds)))), None)
    if number is None:
        raise Http404
    hidden = ["paired"] if number > table.rounds_paired else []
    if table.structure.fixed_schedule:
        hidden += SWISS_COLUMNS
    elif table.match_rules.several_games:
        hidden += DUTCH_COLUMNS
    rows = Checklist(_rows(tournament, table, number), exclude=hidden)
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
    asked = load_crosstable(tournament).players
    players = {n: asked[n] if player.byes_ahead else player for n, player in earlier.players.items()}
    return earlier._replace(players=players)


def _rows(tournament: Tournament, table: Crosstable, number: int) -> list[dict[str, Any]]:
    link, word = card_links(tournament), cache(str)
    colours = {colour: str(name) for colour, name in COLOURS.items()}
    barred, bye, game = gettext("barred"), gettext("bye"), gettext("%(colour)s against %(opponent)d")
    rows: list[dict[str, Any]] = []
    for entrant in entrants(_to_be_paired(tournament, table, number)):
        player = table.players[entrant.number]
        row = {
            "number": entrant.number,
            "player": link(player),
            "score": entrant.score,
            "colours": colour_strip(entrant.colours),
            "difference": entrant.preference.difference,
            "due": word(colour_due(entrant)),
            "earlier_float": word(FLOATS[entrant.floats[1]]),
            "last_float": word(FLOATS[entrant.floats[0]]),
            "bye": None if entrant.may_have_bye else barred,
            "met": ", ".join(map(str, entrant.met)),
        }
        for turn in player.turns[number - 1 : number]:
            if turn.colour:
                row["paired"] = game % {"colour": colours[turn.colour], "opponent": turn.opponent}
            else:
                row["paired"] = None if turn.outcome is Outcome.ZERO_BYE else bye
        if rows and rows[-1]["score"] != entrant.score:
            row["attributes"] = 'class="new-group"'
        rows.append(row)
    return rows
