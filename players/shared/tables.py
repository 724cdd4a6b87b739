"""The tables of all three apps: django-tables2's columns, ordering and paging, with a lean loop over the rows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from html import escape
from typing import Any, NamedTuple

import django_tables2 as tables
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify

from players.rules.names import fold
from players.shared.files.downloads import Value, write_csv, write_xlsx
from players.shared.languages import localised

DOWNLOADS = {
    "csv": (write_csv, "text/csv; charset=utf-8"),
    "xlsx": (write_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}


class Text(tables.Column):  # type: ignore[misc]
    """`css` goes on every cell ("wide" hides the column on phones); `title` spells out a short heading.

    With `part`, such as ("turns", 3), its value is one item of a sequence that every row holds under that key.
    """

    base_css = ""

    def __init__(
        self, heading: Any, *, css: str = "", title: Any = "", part: tuple[str, int] | None = None, **options: Any
    ) -> None:
        super().__init__(verbose_name=heading, **options)
        self.part = part
        self.css, self.title = f"{self.base_css} {css}".strip(), title
        self.start_tag = f'<td class="{self.css}">' if self.css else "<td>"

    def values(self, name: str, rows: Sequence[Mapping[str, Any]]) -> list[Any]:
        if not self.part:
            return [row.get(name) for row in rows]
        key, index = self.part
        return [row[key][index] for row in rows]

    def has_values(self, name: str, rows: Sequence[Mapping[str, Any]]) -> bool:
        """As a rule the first row settles it."""
        return any(value is not None for some in (rows[:1], rows) for value in self.values(name, some))

    def html(self, value: Any) -> str:
        return escape(str(value))

    def cells(self, values: Sequence[Any]) -> Iterable[str]:
        """The whole column as HTML. A cell needs no end tag."""
        start, html = self.start_tag, self.html
        return [start if value is None else start + html(value) for value in values]

    def plain(self, value: Any) -> Value:
        return str(value)


class Number(Text):
    base_css = "n"

    def __init__(self, heading: Any, *, decimals: int = 0, **options: Any) -> None:
        super().__init__(heading, **options)
        self.decimals = decimals

    @cached_property
    def decimal_mark(self) -> str:
        """Each table has columns of its own, so this is its reader's."""
        return localised(".")

    def html(self, value: Any) -> str:
        text = f"{value:.{self.decimals}f}" if self.decimals or value < 0 else str(value)
        return text.replace(".", self.decimal_mark).replace("-", "−")

    def cells(self, values: Sequence[Any]) -> Iterable[str]:
        """Most numbers in a column recur, so each is written once."""
        distinct = list(set(values))
        return map(dict(zip(distinct, super().cells(distinct), strict=True)).__getitem__, values)

    def plain(self, value: Any) -> Value:
        number: Value = value
        return number


class Change(Number):
    """A gain or a loss."""

    def html(self, value: Any) -> str:
        text = f"{abs(value):.{self.decimals}f}".replace(".", self.decimal_mark)
        if value > 0:
            return f'<span class="up">+{text}</span>'
        return f'<span class="down">−{text}</span>' if value < 0 else text


class Named(NamedTuple):
    name: str
    url: str = ""
    title: str = ""  # a player's, such as GM
    tag: str = ""  # a word after the name

    def html(self) -> str:
        title = f"<small>{escape(self.title)}</small> " if self.title else ""
        # search.js can spell Latin, Greek and Cyrillic letters. For other alphabets it needs to be told.
        spelt = "" if self.name.isascii() or max(self.name) < "\u0460" else f' data-words="{escape(fold(self.name))}"'
        tag = f' <span class="tag">{escape(self.tag)}</span>' if self.tag else ""
        if self.url:
            return f'{title}<a href="{escape(self.url)}" dir="auto"{spelt}>{escape(self.name)}</a>{tag}'
        return f"{title}<bdi{spelt}>{escape(self.name)}</bdi>{tag}"


# The same names are written again after every result.
_name_html = lru_cache(maxsize=10_000)(Named.html)


class Name(Text):
    """Takes a Named."""

    base_css = "name"

    def html(self, value: Named) -> str:
        return _name_html(value)

    def plain(self, value: Named) -> Value:
        return value.name


class Cell(NamedTuple):
    plain: Value
    html: str  # the caller has escaped it


class Markup(Text):
    """Takes a Cell."""

    def html(self, value: Cell) -> str:
        return value.html

    def plain(self, value: Cell) -> Value:
        return value.plain


class LeanTable(tables.Table):  # type: ignore[misc]
    """Rows are dictionaries of prepared values, by column name; None or no key leaves a cell empty.

    A row's "attributes", which must hold no user's text, go into its <tr>. The stock template is twelve times slower.
    """

    def __init__(self, rows: Sequence[Mapping[str, Any]], **options: Any) -> None:
        super().__init__(rows, **{"orderable": False, "template_name": "pieces/table.html", **options})

    def turn_to(self, page: str | None, per_page: int) -> Any:
        """Shows that page, or the nearest one, and returns its rows for the caller to complete.

        RequestConfig would also take `per_page` from the address, and let a visitor ask for everything at once.
        """
        self.paginate(per_page=per_page)
        self.page = self.paginator.get_page(page)
        return self.paginated_rows.data

    @cached_property
    def body(self) -> SafeString:
        rows = list(self.paginated_rows.data)
        columns: list[Iterable[str]] = [
            [f"<tr {row['attributes']}>" if "attributes" in row else "<tr>" for row in rows]
        ]
        for name, bound in self.columns.items():
            columns.append(bound.column.cells(bound.column.values(name, rows)))
        return mark_safe("\n".join(map("".join, zip(*columns, strict=True))))

    def plain_rows(self) -> Iterator[list[Value]]:
        """The header and every row, for a download."""
        columns = [(bound.name, bound.column) for bound in self.columns]
        yield [str(column.verbose_name) for _name, column in columns]
        rows = list(self.data)
        for values in zip(*(column.values(name, rows) for name, column in columns), strict=True):
            yield [
                None if value is None else column.plain(value)
                for value, (_name, column) in zip(values, columns, strict=True)
            ]


def table_page(
    request: HttpRequest, template: str, context: dict[str, Any], table: LeanTable, name: str
) -> HttpResponse:
    """The page, with `table` in its context; or for ?format=csv and xlsx, the table alone in a file called `name`."""
    if "format" not in request.GET:
        return render(request, template, {**context, "table": table})
    suffix = request.GET["format"]
    if suffix not in DOWNLOADS:
        raise Http404
    write, content_type = DOWNLOADS[suffix]
    disposition = content_disposition_header(True, f"{slugify(name) or 'table'}.{suffix}") or ""
    return HttpResponse(write(table.plain_rows()), content_type, headers={"Content-Disposition": disposition})
