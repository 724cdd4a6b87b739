"""The code with which the players of one match report its games.

A code is the match's id and then a signature of it, so nothing is stored, and a guess tries just one match. Pairing
again makes a new match, which ends the old code.

The signature's length is the defence against guessing: at 1,000 tries a second, trying them all takes 1,100 years.
Wrong tries are not counted, because a hall shares one address, and a limit would let one guesser lock everybody out.
"""

from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare, salted_hmac

from tournaments.models.game import Game
from tournaments.models.round import Match
from tournaments.models.tournament import Tournament

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32, which leaves out letters that look like digits
SIGNATURE_LENGTH = 9
_ID_LENGTHS = range(3, 12)
_AS_MEANT = str.maketrans("OIL", "011", "- ")


def codes_by_table(tournament: Tournament, round_number: int) -> dict[int, str]:
    games = Game.objects.filter(round__tournament=tournament, round__number=round_number)
    return _codes(tournament, games)


def match_with_code(typed: str) -> Match | None:
    """None unless the code is right, its round is published, and its tournament takes reports."""
    code = typed.upper().translate(_AS_MEANT)
    digits = code[:-SIGNATURE_LENGTH]
    if len(digits) not in _ID_LENGTHS or not set(code) <= set(ALPHABET):
        return None
    pk = sum(ALPHABET.index(digit) * len(ALPHABET) ** place for place, digit in enumerate(reversed(digits)))
    matches = Match.objects.filter(pk=pk, round__published=True, round__tournament__deleted_at=None)
    match = matches.select_related("round__tournament").first()
    if match is None or not match.round.tournament.takes_reports:
        return None
    right = _codes(match.round.tournament, match.games.all()).get(match.table, "")
    return match if constant_time_compare(code, right.translate(_AS_MEANT)) else None


def _codes(tournament: Tournament, games: QuerySet[Game]) -> dict[int, str]:
    """The round and the players are signed too, since a restored backup may give an id to another match."""
    codes = {}
    for table, match, *signed in games.filter(order=1).values_list("match__table", "match", "round", "white", "black"):
        digest = salted_hmac("report code", str([match, *signed]), tournament.report_key, algorithm="sha256").digest()
        code = _digits(match) + "".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:SIGNATURE_LENGTH])
        codes[table] = f"{code[:-8]}-{code[-8:-4]}-{code[-4:]}"
    return codes


def _digits(number: int) -> str:
    digits = ""
    while number or len(digits) < _ID_LENGTHS.start:
        number, digit = divmod(number, len(ALPHABET))
        digits = ALPHABET[digit] + digits
    return digits
