"""What the registry tells the apps that build on it. Each is sent inside the transaction that makes the change,
so a receiver that raises `Refused` undoes it."""

from django.dispatch import Signal

rights_asked = Signal()
"""With `player` and `user`, who is no administrator. A receiver raises `Refused` if others rely on the record, and
returns True if it knows the user to be in charge of it."""

player_edited = Signal()
"""With `player`, already saved; `before`, its former Person fields by name; and `user`."""

players_merging = Signal()
"""With `kept`, `dropped` and `user`. Receivers move their rows to `kept`; `dropped` is deleted afterwards."""

player_anonymised = Signal()
"""With `player`, already saved without its details; `before`, its former Person fields by name; and `user`."""
