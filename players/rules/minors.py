"""A child's year of birth is not published."""

from datetime import date

ADULT_AGE = 18


def public_birth_year(year: int | None, today: date | None = None) -> int | None:
    """None until the year after the 18th birthday, since a year alone does not tell whether that day has come."""
    return year if year and (today or date.today()).year - year > ADULT_AGE else None
