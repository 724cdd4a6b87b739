from tournaments.models import fees, info, prize, rating, result_report, series, site  # noqa: F401
from tournaments.models.entry import Adjustment, ByeRequest, Entry, KeepApart
from tournaments.models.game import Game
from tournaments.models.log import LogLine
from tournaments.models.round import Match, Round, Seat
from tournaments.models.schedule import RoundTime
from tournaments.models.sign_up import SignUp, SignUpSheet
from tournaments.models.staff import Role, Staff
from tournaments.models.team import LineUp, RosterPlace, Team
from tournaments.models.tournament import Event, Tournament

__all__ = [
    "Adjustment",
    "ByeRequest",
    "Entry",
    "Event",
    "Game",
    "KeepApart",
    "LineUp",
    "LogLine",
    "Match",
    "Role",
    "RosterPlace",
    "Round",
    "RoundTime",
    "Seat",
    "SignUp",
    "SignUpSheet",
    "Staff",
    "Team",
    "Tournament",
]
