"""What the registry tells and asks the apps that build on it. Each change is announced inside its transaction, so a
receiver that raises `Refused` undoes it."""

from typing import Any

from django.dispatch import Signal


def answers(question: Signal, **details: Any) -> list[Any]:
    """What each receiver returns."""
    return [answer for _receiver, answer in question.send(None, **details)]


public_appearances_asked = Signal()
"""A receiver returns a Q that holds for the players whom its app shows in public."""

known_players_asked = Signal()
"""With `user`. A receiver returns a Q that holds for the players with whom this user works in its app."""

rights_asked = Signal()
"""With `player` and `user`, who is no administrator. A receiver raises `Refused` if others rely on the record, and
returns True if it knows the user to be in charge of it."""

free_text_asked = Signal()
"""With `player` and `user`. A receiver returns the `FreeText`s that may name the player, if the user can edit them."""

player_edited = Signal()
"""With `player`, already saved; `before`, its former Person fields and `birth_date` by name; and `user`."""

players_merging = Signal()
"""With `kept`, `dropped` and `user`. Receivers move their rows to `kept`; `dropped` is deleted afterwards."""

player_anonymised = Signal()
"""With `player`, already saved without its details; `before`, as for `player_edited`; and `user`."""
