"""Answers for the browser's outbox (outbox.js), which sends results, check-in ticks and byes.

Every answer is JSON. The outbox takes anything else for a broken connection, and sends the change again.
"""

from functools import wraps
from typing import Any

from django.http import HttpResponse, JsonResponse

from players.shared.refusals import Refused
from tournaments.actions.change import NeedsConfirmation
from tournaments.models import Tournament
from tournaments.views.staff import StaffRequest, View


def for_outbox(view: View) -> View:
    """A refusal or a question becomes a problem, which the browser shows until someone decides."""

    @wraps(view)
    def answering(request: StaffRequest, tournament: Tournament, **arguments: Any) -> HttpResponse:
        try:
            return view(request, tournament, **arguments)
        except NeedsConfirmation as question:
            text = " ".join(map(str, (question, *question.reasons)))
            return problem("question", text, key=question.key, button=str(question.button))
        except Refused as refusal:
            return problem("refused", str(refusal))

    return answering


def problem(kind: str, text: str, **more: Any) -> HttpResponse:
    return JsonResponse({"problem": kind, "text": text, **more}, status=409)


def saved(tournament: Tournament, stored: dict[str, str], replaced: str, **more: Any) -> HttpResponse:
    return JsonResponse({"stored": stored, "replaced": replaced, "revision": tournament.revision, **more})


def state(code: str, stamp: str = "") -> dict[str, str]:
    """What is stored. A value that has no stamp stands for itself."""
    return {"code": code, "stamp": stamp or code}


def is_unseen(request: StaffRequest, stored: str, wanted: str) -> bool:
    """Whether the change would replace a value that its sender has not seen. Ask inside `changing`."""
    return "seen" in request.POST and stored not in (wanted, *request.POST["seen"].split())
