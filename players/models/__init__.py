from players.models.player import Person, Player

__all__ = ["Person", "Player"]
