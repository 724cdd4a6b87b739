"""The reasons for all of a round's pairings, as one table to read or download."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from players.shared.tables import LeanTable, Name, Number, Text, table_page
from tournaments.models import Tournament
from tournaments.models.loading import published_competitors
from tournaments.models.revisions import carried_over
from tournaments.rules.pairing.explanation import Explanation, Paragraph
from tournaments.tables import card_links
from tournaments.views.pairing.explanations import published_replay
from tournaments.views.public import public_page


@public_page
def why_these_pairings(request: HttpRequest, tournament: Tournament, number: int) -> HttpResponse:
    again = published_replay(tournament, number)
    competitors, link = published_competitors(tournament).players, card_links(tournament)
    # The round's own results leave the reasons standing, and a large round has hundreds of them.
    key = "reasons", number, get_language()  # They hold scores with the reader's decimal mark.
    explanations = carried_over(tournament, key, again, lambda: {board: again.reasons(board) for board in again.boards})
    rows = [
        {
            "board": board if len(seated) == 2 else None,
            **{side: link(competitors[each]) for side, each in zip(("white", "black"), seated, strict=False)},
            "why": " ".join(_sentences(explanations[board])),
        }
        for board, seated in sorted(again.boards.items(), key=lambda item: (len(item[1]) == 1, item[0]))
    ]
    columns = [
        ("board", Number(_("Table") if tournament.for_teams else _("Board"), css="tight")),
        ("white", Name(_("White"))),
        ("black", Name(_("Black"))),
        ("why", Text(_("Why"))),
    ]
    context = {"tournament": tournament, "on_pairings": True, "number": number}
    table, name = LeanTable(rows, extra_columns=columns), f"{tournament.slug} round {number} why"
    return table_page(request, "tournaments/pairing/why_all.html", context, table, name)


def in_words(paragraph: Paragraph) -> str:
    return " ".join(map(str, paragraph))


def _sentences(explanation: Explanation) -> Iterator[str]:
    if explanation.comparison:
        yield in_words(explanation.comparison.sentences)
    for section in explanation.sections:
        yield from map(in_words, section.paragraphs)
        if section.ruled_out:
            yield f"{section.caption}:"
            yield (
                "; ".join([f"{name} ({reason})" for name, reason in section.ruled_out] + ["…"] * bool(section.more))
                + "."
            )
