"""The rules' values in words."""

from django.utils.translation import gettext_lazy as _

from ratings.rules.elo import KReason

K_REASONS = {
    KReason.SET: _("it was set by hand"),
    KReason.PUBLISHED: _("that is the K on FIDE's list"),
    KReason.REACHED_2400: _("a published rating has reached 2400, which holds for good"),
    KReason.JUNIOR: _("a junior whose rating has not reached 2300 keeps it until the end of the year they turn 18"),
    KReason.NEW: _("fewer than 30 rated games have been played in completed tournaments"),
    KReason.ESTABLISHED: _("the player is established (30 games, or arrived with a rating) and has not reached 2400"),
    KReason.SAME_FOR_ALL: _("rapid and blitz then had one K for everyone"),
}

CLASSES = (
    (2751, _("World-title contender"), _("WGM level")),
    (2500, _("GM level"), _("WGM level")),
    (2400, _("IM level"), _("WGM level")),
    (2300, _("FM level"), _("WGM level")),
    (2200, _("CM level"), _("WIM level")),
    (2100, _("Expert"), _("WFM level")),
    (2000, _("Expert"), _("WCM level")),
    (1800, _("Strong club player"), ""),
    (1600, _("Club player"), ""),
    (1400, _("Improving player"), ""),
    (1000, _("Novice"), ""),
    (0, _("Beginner"), ""),
)
"""From which rating, the class, and the level among women's titles. Below 2200 the names are not FIDE's."""


def rating_class(rating: int, sex: str = "") -> str:
    """What a rating corresponds to. It says nothing of the titles that a player holds."""
    name, women = next((name, women) for lowest, name, women in CLASSES if rating >= lowest)
    return f"{name} · {women}" if women and sex == "w" and rating < 2400 else str(name)
