"""The two conversion tables of FIDE's Rating Regulations (B.02 art. 8.1), and its two ways of rounding."""

from bisect import bisect_left

# Table 8.1.2: the widest rating difference that still expects 50, 51, ... 99 hundredths of a point.
_WIDEST = (
    *(3, 10, 17, 25, 32, 39, 46, 53, 61, 68),
    *(76, 83, 91, 98, 106, 113, 121, 129, 137, 145),
    *(153, 162, 170, 179, 188, 197, 206, 215, 225, 235),
    *(245, 256, 267, 278, 290, 302, 315, 328, 344, 357),
    *(374, 391, 411, 432, 456, 484, 517, 559, 619, 735),
)
# Table 8.1.1: the rating difference that a score of 50, 51, ... 100 per cent stands for.
_DP = (
    *(0, 7, 14, 21, 29, 36, 43, 50, 57, 65),
    *(72, 80, 87, 95, 102, 110, 117, 125, 133, 141),
    *(149, 158, 166, 175, 184, 193, 202, 211, 220, 230),
    *(240, 251, 262, 273, 284, 296, 309, 322, 336, 351),
    *(366, 383, 401, 422, 444, 470, 501, 538, 589, 677),
    800,
)


def expected_score(difference: int) -> int:
    """Hundredths of a point expected of a player rated `difference` above the opponent. No cap is applied."""
    edge = bisect_left(_WIDEST, abs(difference))
    return 50 + edge if difference >= 0 else 50 - edge


def dp(per_cent: int) -> int:
    """The rating difference that a score of 0 to 100 per cent stands for."""
    return _DP[per_cent - 50] if per_cent >= 50 else -_DP[50 - per_cent]


def half_up(numerator: int, denominator: int) -> int:
    """The nearest whole number to a fraction, halves going up (B.01 art. 1.4.7)."""
    return (2 * numerator + denominator) // (2 * denominator)


def half_away(value: float, unit: int = 1) -> int:
    """The nearest whole number of units, halves going away from zero (B.02 art. 8.3.4)."""
    size = int((2 * abs(value) + unit) // (2 * unit))
    return size if value >= 0 else -size
