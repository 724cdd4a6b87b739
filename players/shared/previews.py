"""What the previews of imports share: the file that travels with the form, and the choice of who is who."""

import base64
import binascii
from collections import Counter
from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _

from players.actions.matching import Match, Verdict
from players.models import Player
from players.shared.refusals import BadFile, Refused
from players.shared.tables import Cell

NEW = "new"


class Upload(NamedTuple):
    """Nothing is kept on the server between the steps: players/carried.html puts the file into the preview's form."""

    name: str
    data: bytes

    @property
    def carried(self) -> str:
        return base64.urlsafe_b64encode(self.data).decode()


def posted_file(request: HttpRequest, max_bytes: int) -> Upload | None:
    """The file just chosen in the field `file`, or else the one that the preview carried."""
    if file := request.FILES.get("file"):
        # One byte past the limit is enough for the reader to refuse it.
        return Upload(file.name or "", file.read(max_bytes + 1))
    if "carried" not in request.POST:
        return None
    try:
        return Upload(request.POST.get("file_name", ""), base64.urlsafe_b64decode(request.POST["carried"]))
    except (binascii.Error, ValueError):
        raise BadFile(_("The file did not arrive whole. Choose it again.")) from None


class Choices:
    """Which record each person is. A choice is posted under the person's `line`, so those must differ."""

    def __init__(self, matches: Sequence[Match], posted: Mapping[str, object], final: bool = True) -> None:
        """A match by name alone counts only if it was posted. A page that asks nothing else is not `final`."""
        self.matches = matches
        if "match_names" in posted:
            posted, final = {field: value for field, value in posted.items() if value != NEW}, False
        self.players = [_chosen(match, posted.get(_field(match), NEW if final else None)) for match in matches]

    def checked(self) -> list[Player | None]:
        """For `store_players`."""
        for player, count in Counter(filter(None, self.players)).items():
            if count > 1:
                raise Refused(_("Two lines are matched with the same record, %s. Change one of them.") % player)
        return self.players

    @property
    def new(self) -> int:
        return self.players.count(None)

    @property
    def known(self) -> int:
        return len(self.players) - self.new

    @property
    def by_name_alone(self) -> int:
        pairs = zip(self.matches, self.players, strict=True)
        return sum(1 for match, player in pairs if player and player != match.sure_player)

    @property
    def namesakes(self) -> int:
        """Those who may be known, but are taken as new."""
        return sum(1 for match, player in zip(self.matches, self.players, strict=True) if match.player and not player)

    def cells(self) -> list[Cell]:
        """For a Markup column inside the form: a word where there is nothing to decide, and otherwise a menu."""
        words = _("New player"), _("Known"), _("Who is %s?")
        return [_cell(match, player, *words) for match, player in zip(self.matches, self.players, strict=True)]


def _field(match: Match) -> str:
    return f"who-{match.person.line}"


def _chosen(match: Match, posted: object) -> Player | None:
    if posted == NEW and not match.sure_player:
        return None
    return next((player for player in match.candidates if str(player.pk) == posted), match.player)


def _cell(match: Match, chosen: Player | None, new: str, known: str, question: str) -> Cell:
    if match.verdict is Verdict.SURE:
        spelling = "" if str(chosen) == match.person.name else f" <bdi>{escape(str(chosen))}</bdi>"
        return Cell(known, f'<span class="tag">{escape(known)}</span>{spelling}')
    if not match.candidates:
        return Cell(new, f'<span class="quiet">{escape(new)}</span>')
    options = [(str(player.pk), player.particulars, player == chosen) for player in match.candidates]
    html = "".join(
        f'<option value="{value}"{" selected" * selected}>{escape(label)}</option>'
        for value, label, selected in [*options, (NEW, new, chosen is None)]
    )
    label = escape(question % match.person.name)
    return Cell(
        str(chosen or new), f'<select name="{_field(match)}" id="{_field(match)}" aria-label="{label}">{html}</select>'
    )
