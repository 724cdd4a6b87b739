"""Why this pairing, for programs."""

from django.http import HttpRequest

from tournaments.models import Tournament
from tournaments.models.loading import published_competitors
from tournaments.views.api import shapes
from tournaments.views.api.pieces import entrant
from tournaments.views.pairing.checklist import colour_strip
from tournaments.views.pairing.explanations import published_replay
from tournaments.views.pairing.reasons_sheet import in_words


def why_pairing(request: HttpRequest, tournament: Tournament, number: int, board: int) -> shapes.Explanation:
    """Why these two meet. In a team event `board` is the match's table, and board 0 is the bye."""
    again, competitors = published_replay(tournament, number, board), published_competitors(tournament).players
    facts, comparison, sections, footnote = again.reasons(board)
    return {
        "round": number,
        "board": board,
        "competitors": [entrant(competitors[each]) for each in again.boards[board]],
        "facts": [
            {
                "label": str(label),
                "values": [str(colour_strip(each).plain if isinstance(each, tuple) else each) for each in values],
            }
            for label, values in facts
        ],
        "differs": bool(comparison and comparison.differs),
        "notice": in_words(comparison.sentences) if comparison else "",
        "sections": [
            {
                "heading": str(section.heading or ""),
                "paragraphs": list(map(in_words, section.paragraphs)),
                "caption": str(section.caption or ""),
                "ruled_out": [{"name": name, "reason": str(reason)} for name, reason in section.ruled_out],
                "more": section.more,
            }
            for section in sections
        ],
        "footnote": in_words(footnote),
    }
