"""Why this pairing? The round is paired again from the results as they stand, and the engine gives its reasons."""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from players.shared.messages import Message
from tournaments.actions.drafts import basis_of
from tournaments.models import Tournament
from tournaments.models.loading import published_crosstable
from tournaments.models.revisions import carried_over, despite_results, last_other_change, per_revision
from tournaments.rules.crosstable import Colour, Crosstable
from tournaments.rules.pairing import Pairing
from tournaments.rules.pairing.explanation import Explainer, Explanation, Paragraph, Seated
from tournaments.rules.pairing.replay import as_played, before
from tournaments.rules.teams.projection import competitors_of
from tournaments.tables import card_links
from tournaments.views.frames import framed_page
from tournaments.views.pairing.checklist import colour_strip
from tournaments.views.public import public_page

# Pairing a larger field again slows the other pages for too long to do it before anyone has asked.
MOST_PLAYERS_AHEAD = 2000

_pairing_again = ThreadPoolExecutor(1)


class Replay(NamedTuple):
    """What all the explanations of one round share."""

    explain: Explainer
    played: Pairing
    boards: dict[int, Seated]  # board 0 is the pairing-allocated bye, and further byes follow the last board
    origin: Paragraph  # why the round may differ from the engine's

    def reasons(self, board: int) -> Explanation:
        """The comparison with the engine's round is left out where there is no cause to doubt that they agree."""
        explanation = self.explain(self.played, self.boards[board])
        comparison = explanation.comparison
        if comparison and (comparison.differs or self.origin):
            return explanation._replace(comparison=comparison._replace(sentences=self.origin + comparison.sentences))
        return explanation._replace(comparison=None)


@per_revision
def replay(tournament: Tournament, number: int) -> Replay:
    """The round's own results leave it standing."""
    earlier = [player.turns[: number - 1] for player in published_crosstable(tournament).players.values()]
    source = last_other_change(tournament), earlier
    return carried_over(tournament, ("replay", number), source, lambda: _replay(tournament, number))


def _replay(tournament: Tournament, number: int) -> Replay:
    table, round_ = competitors_of(published_crosstable(tournament)), tournament.rounds.get(number=number)
    explain, results = _paired_again(tournament, before(table, number)).result()
    played = as_played(table, number)
    boards: dict[int, Seated] = {table.players[pair[0]].turns[number - 1].board: pair for pair in played.boards}
    if played.bye:
        boards[0] = (played.bye,)
        boards.update(enumerate(zip(played.more_byes), max(boards) + 1))
    causes = {
        Message("This round was imported, not paired here."): not round_.basis,
        Message("The arbiter paired or changed this round by hand."): round_.changed_by_hand,
        Message("An earlier result or score has changed since this round was paired; the pairing stands."): (
            round_.basis.get("results", results) != results
        ),
    }
    origin = tuple(cause for cause, applies in causes.items() if applies)
    return Replay(explain, played, boards, origin)


def published_replay(tournament: Tournament, number: int, board: int | None = None) -> Replay:
    """Raises Http404 unless the round is published, and has this board if one is named."""
    if not 1 <= number <= published_crosstable(tournament).rounds_paired:
        raise Http404("This round has not been published.")
    found = replay(tournament, number)
    if board is not None and board not in found.boards:
        raise Http404("This round has no such board.")
    return found


@despite_results
def explain_ahead(tournament: Tournament, number: int) -> None:
    """Starts on the reasons for the round being played, so that the first player to ask for them need not wait."""
    table = competitors_of(published_crosstable(tournament))
    if number == table.rounds_paired and not table.finished and len(table.players) <= MOST_PLAYERS_AHEAD:
        _paired_again(tournament, before(table, number))


def _paired_again(tournament: Tournament, earlier: Crosstable) -> Future[tuple[Explainer, str | None]]:
    """This is the slow part. It depends on the earlier rounds alone, so few changes undo it."""

    def pair() -> tuple[Explainer, str | None]:
        return earlier.engine.explain(earlier), basis_of(tournament, earlier).get("results")

    return carried_over(
        tournament, ("explanation", earlier.rounds_paired), earlier, lambda: _pairing_again.submit(pair)
    )


@public_page
def why_pairing(request: HttpRequest, tournament: Tournament, number: int, board: int) -> HttpResponse:
    table = competitors_of(published_crosstable(tournament))
    again = published_replay(tournament, number, board)
    explanation, link = again.reasons(board), card_links(tournament)
    context = {
        "tournament": tournament,
        "number": number,
        "board": board,
        "players": [{"number": seated, "link": link(table.players[seated])} for seated in again.boards[board]],
        "facts": [(label, [_shown(value) for value in values]) for label, values in explanation.facts],
        "comparison": explanation.comparison,
        "sections": explanation.sections,
        "footnote": explanation.footnote,
    }
    if not board:
        title = _("Why this bye? Round %(number)s")
    elif tournament.for_teams:
        title = _("Why this pairing? Round %(number)s, table %(board)s")
    else:
        title = _("Why this pairing? Round %(number)s, board %(board)s")
    content = render_to_string("tournaments/pairing/why.html", context)
    return framed_page(request, tournament, title % context, content, on_pairings=True)


def _shown(value: Message | str | tuple[Colour, ...]) -> Message | str:
    return mark_safe(colour_strip(value).html) if isinstance(value, tuple) else value
