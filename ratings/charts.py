"""Line charts as SVG. Lines stretch with the page while text keeps its size, so one chart suits every screen."""

from collections.abc import Sequence
from datetime import date
from math import ceil, floor
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.safestring import SafeString
from django.utils.translation import gettext

MAX_SERIES = 8  # the stylesheet has this many looks
_MOST_DOTS = 40
_MOST_TICKS = 5

Tick = tuple[float, str]


class Series(NamedTuple):
    label: str
    points: Sequence[tuple[float, float]]
    url: str = ""


def line_chart(
    series: Sequence[Series], description: str, x_ticks: Sequence[Tick], y_ticks: Sequence[Tick] = ()
) -> SafeString:
    """`y_ticks` run from bottom to top and may descend, as ranks do; by default they are round numbers."""
    points = [point for line in series for point in line.points]
    if not points:
        return SafeString("")
    y_ticks = y_ticks or round_ticks(min(y for _, y in points), max(y for _, y in points))
    xs = [x for x, _ in (*points, *x_ticks)]
    left, right, bottom, top = min(xs), max(xs), y_ticks[0][0], y_ticks[-1][0]

    def across(x: float) -> str:
        return f"{100 * (x - left) / (right - left) if right > left else 50:.2f}"

    def down(y: float) -> str:
        return f"{100 * (top - y) / (top - bottom) if top != bottom else 50:.2f}"

    lines = []
    for line in series:
        places = [(across(x), down(y)) for x, y in line.points]
        dots = places if len(points) <= _MOST_DOTS else places[-1:]
        lines.append({"label": line.label, "url": line.url, "dots": dots, "path": " ".join(map(",".join, places))})
    context = {
        "description": description,
        "lines": lines,
        "x_ticks": [(across(x), label) for x, label in x_ticks],
        "y_ticks": [(down(y), label) for y, label in y_ticks],
    }
    return render_to_string("ratings/chart.html", context)


def round_ticks(low: float, high: float) -> list[Tick]:
    steps = (digit * 10**power for power in range(9) for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= step * _MOST_TICKS)
    first = floor(low / step)
    return [(n * step, str(n * step)) for n in range(first, max(ceil(high / step), first + 1) + 1)]


def date_ticks(first: date, last: date) -> list[Tick]:
    """At the starts of months or years, for an axis of ordinal days; over a short span, at its two ends."""
    months = range(12 * first.year + first.month - (first.day == 1), 12 * last.year + last.month)
    if len(months) < 2:
        return [(day.toordinal(), date_format(day, gettext("j M Y"))) for day in dict.fromkeys((first, last))]
    step = next(step for step in (1, 2, 3, 6, 12, 24, 60, 120, 600, 60000) if len(months) <= step * 4)
    days = [date(month // 12, month % 12 + 1, 1) for month in months if month % step == 0]
    return [(day.toordinal(), date_format(day, "Y" if step >= 12 else gettext("M Y"))) for day in days]
