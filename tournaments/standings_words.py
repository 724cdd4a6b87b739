"""Groups in plain words."""

from django.utils.translation import gettext

from tournaments.rules.groups import Group


def group_name(group: Group) -> str:
    parts = [
        group.women and gettext("Women"),
        group.under and gettext("Under %d") % group.under,
        group.over and gettext("%d and over") % group.over,
        _rating_band(group),
        group.unrated and gettext("Unrated"),
        group.club,
        group.federation,
    ]
    return ", ".join(str(part) for part in parts if part) or gettext("Overall")


def _rating_band(group: Group) -> str:
    if group.rating_from and group.rating_below:
        return gettext("Rated %(low)d–%(high)d") % {"low": group.rating_from, "high": group.rating_below - 1}
    if group.rating_from:
        return gettext("Rated %d and above") % group.rating_from
    return gettext("Rated below %d") % group.rating_below if group.rating_below else ""
