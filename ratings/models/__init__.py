from ratings.models import fide_list, member, national  # noqa: F401
from ratings.models.casual import CasualGame
from ratings.models.ledger import LedgerRow, RatedEvent, current_ratings
from ratings.models.lists import LISTS, ListSettings, list_code, speed_of

__all__ = ["LISTS", "CasualGame", "LedgerRow", "ListSettings", "RatedEvent", "current_ratings", "list_code", "speed_of"]
