"""The files of a tournament: public ones, and the rating report for its arbiters."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from players.shared.refusals import Refused
from tournaments.actions.exporting import awaits_results, complete_trf, public_table, rating_report, report_table
from tournaments.actions.report_remarks import report_remarks
from tournaments.formats.pgn.writer import write_pgn
from tournaments.models import Role, Tournament
from tournaments.models.fide_terms import is_rated_monthly
from tournaments.models.history import with_history
from tournaments.models.loading import published_crosstable
from tournaments.models.standings import published_rules, published_terms
from tournaments.rules.monthly_report import of_month, report_months, with_unrated_games
from tournaments.views.files.static_site import static_site
from tournaments.views.public import public_page
from tournaments.views.staff import StaffRequest, staff_page

TYPES = {
    "trf": "text/plain; charset=us-ascii",
    "pgn": "application/x-chess-pgn; charset=utf-8",
    "zip": "application/zip",
}


def _file(name: str, content: str | bytes) -> HttpResponse:
    disposition = content_disposition_header(True, name) or ""
    return HttpResponse(content, TYPES[name.rpartition(".")[2]], headers={"Content-Disposition": disposition})


@public_page
def downloads(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _downloads_page(request, tournament)


def _downloads_page(request: HttpRequest, tournament: Tournament, refusal: Refused | None = None) -> HttpResponse:
    context = {"tournament": tournament, "rounds": range(1, tournament.progress.round + 1), "refusal": refusal}
    return render(request, "tournaments/files/downloads.html", context, status=409 if refusal else 200)


@public_page
def public_trf(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    try:
        table = public_table(with_history(tournament, published_crosstable(tournament)))
        return _file(f"{tournament.slug}.trf", complete_trf(tournament, table))
    except Refused as refusal:
        return _downloads_page(request, tournament, refusal)


@public_page
def games(request: HttpRequest, tournament: Tournament, number: int | None = None) -> HttpResponse:
    table = published_crosstable(tournament)
    if number is None:
        return _file(f"{tournament.slug}.pgn", write_pgn(table))
    if not 1 <= number <= table.rounds_paired:
        raise Http404
    return _file(f"{tournament.slug}-round-{number}.pgn", write_pgn(table, [number]))


@public_page
def web_pages(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _file(f"{tournament.slug}.zip", static_site(tournament))


@staff_page(Role.ARBITER)
def report(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    remarks = report_remarks(tournament, report_table(tournament, published_crosstable(tournament), request.user))
    context = {
        "tournament": tournament,
        "awaits_results": awaits_results(tournament),
        "rejections": [remark for remark in remarks if remark.rejected],
        "months": report_months(published_crosstable(tournament), published_terms(tournament))
        if is_rated_monthly(tournament)
        else (),
        "warnings": [remark for remark in remarks if not remark.rejected],
    }
    return render(request, "tournaments/files/report.html", context)


@staff_page(Role.ARBITER)
def report_file(request: StaffRequest, tournament: Tournament) -> HttpResponse:
    table = report_table(tournament, published_crosstable(tournament), request.user)
    terms = published_terms(tournament)
    table = with_unrated_games(table, published_rules(tournament), terms)
    if "month" not in request.GET:
        if awaits_results(tournament):
            raise Refused(_("In FIDE mode there is no final report until every game has its result."))
        return _file(f"{tournament.slug}-report.trf", complete_trf(tournament, table))
    month = {f"{day:%Y-%m}": day for day in report_months(table, terms)}.get(request.GET["month"])
    if month is None:
        raise Http404
    monthly = of_month(table, terms, month)._replace(paired_on={})  # It lacks the other months' games.
    return _file(f"{tournament.slug}-report-{month:%Y-%m}.trf", rating_report(monthly))
