"""What the staff's pages of a round share."""

from typing import Any

from tournaments.models import Role, Tournament
from tournaments.views.staff import StaffRequest


def round_context(request: StaffRequest, tournament: Tournament, number: int) -> dict[str, Any]:
    progress = tournament.progress
    paired = progress.round + progress.has_draft
    return {
        "tournament": tournament,
        "number": number,
        "on_rounds": True,
        "arbiter": request.role >= Role.ARBITER,
        "round_links": [
            (each, each in progress.missing or each in progress.postponed) for each in range(1, paired + 1)
        ],
    }


def answers(request: StaffRequest) -> dict[str, Any]:
    """What the sender was looking at, and whether they have answered the action's question."""
    return {"seen": request.POST.get("seen"), "confirmed": request.confirmed}
