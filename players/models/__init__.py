from players.models.player import PERSON_FIELDS, FormerId, Person, Player, find_player, person_fields

__all__ = ["PERSON_FIELDS", "FormerId", "Person", "Player", "find_player", "person_fields"]
