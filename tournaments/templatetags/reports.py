"""For the players' reports, and the codes with which they send them."""

from typing import Any

from django import template

from tournaments.models.result_report import OpenReport

register = template.Library()


@register.filter
def at_table(codes: dict[int, Any], table: int) -> Any:
    return codes.get(table)


@register.filter
def waiting_keys(reports: list[OpenReport]) -> list[str]:
    return [report.key for report in reports if not report.disputed]
