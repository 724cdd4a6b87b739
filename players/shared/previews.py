"""What the previews of imports share: the file that travels with the form, and the menus of who is who."""

import base64
import binascii
from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _

from players.actions.choices import Choice, Choices
from players.models import Player
from players.rules.people import PersonDetails
from players.shared.refusals import BadFile
from players.shared.tables import Cell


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


def encoding_help(encoding: str, texts: Iterable[str]) -> str:
    """A file that is not Unicode does not say its encoding, so the user is shown names by which to judge it."""
    if encoding.startswith("utf"):
        return ""
    # A wrong encoding shows best in a name that has a sign, such as £, in place of a letter.
    accented = {text: {letter for letter in text if not letter.isascii()} for text in texts if not text.isascii()}
    examples, shown = list[str](), set[str]()
    for text in sorted(accented, key=lambda text: all(map(str.isalpha, accented[text]))):
        if accented[text] - shown and len(examples) < 3:
            examples.append(f"“{text[:40]}”")
            shown |= accented[text]
    advice = _("The file does not say its encoding, so this is a guess. If %(names)s looks wrong, choose another.")
    return advice % {"names": ", ".join(examples)} if examples else ""


def who_cells(choices: Choices) -> list[Cell]:
    """For a Markup column inside the form: a word where nobody else comes into question, and otherwise a menu."""
    new, different, choose, question = _("New player"), _("A different person"), _("Choose…"), _("Who is %s?")
    compare, on_line = _("Compare %s"), _("line %(line)d: %(name)s")
    known, entered, other_line = _("Known: %s"), _("Already entered: %s"), _("The same as line %(line)d: %(name)s")

    def label(option: Player | PersonDetails | None) -> str:
        if isinstance(option, Player):
            return (entered if option.pk in choices.entered else known) % option.particulars
        return other_line % {"line": option.line, "name": option.name} if option else different

    def rival_of(choice: Choice) -> str:
        other = choice.match.other_line
        return on_line % {"line": other.line, "name": other.name} if other else choice.match.candidates[0].particulars

    def cell(choice: Choice) -> Cell:
        if len(choice.options) == 1:
            return Cell(new, f'<span class="quiet">{escape(new)}</span>')
        labels = {value: label(option) for value, option in choice.options.items()}
        if not choice.answer:
            labels = {"": choose, **labels}
        options = "".join(
            f'<option value="{value}"{" selected" * (value == choice.answer)}>{escape(text)}</option>'
            for value, text in labels.items()
        )
        attributes = (
            f'name="{choice.field}" id="{choice.field}" aria-label="{escape(question % choice.match.person.name)}"'
        )
        if not choice.answer:
            attributes += ' aria-invalid="true"'
        html = f"<select {attributes}>{options}</select>"
        if choice.options.get(choice.answer) is None:
            # The closed menu does not show who else comes into question.
            html += f'<div class="quiet">{escape(compare % rival_of(choice))}</div>'
        return Cell(labels[choice.answer], html)

    return [cell(choice) for choice in choices]
