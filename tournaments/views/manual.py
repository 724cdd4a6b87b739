"""The manual: the users' pages of docs/, served without the internet."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from players.shared.public import site_page

# A checkout has the pages at its top; the wheel carries them inside this app (see pyproject.toml).
_APP = Path(__file__).parents[1]
FOLDER = _APP / "manual" if (_APP / "manual").is_dir() else _APP.parent / "docs"
FIRST = ("organising", "rounds", "hall", "formats", "teams", "standings", "ratings", "players", "files")
FOR_DEVELOPERS = {"architecture", "speed"}


class Chapter(NamedTuple):
    title: str
    sections: list[tuple[str, str]]  # anchors and headings
    html: SafeString


@site_page
def manual(request: HttpRequest, chapter: str = "") -> HttpResponse:
    if chapter and chapter not in chapters():
        raise Http404
    return render(request, "tournaments/manual.html", {"chapters": chapters(), "chapter": chapters().get(chapter)})


@cache
def chapters() -> dict[str, Chapter]:
    """In the order in which a new organiser needs them."""
    names = {file.stem for file in FOLDER.glob("*.md")} - FOR_DEVELOPERS
    return {name: _chapter(name, names) for name in (*FIRST, *sorted(names)) if name in names}


def _chapter(name: str, served: set[str]) -> Chapter:
    # Importing these takes 40 ms, which every command that builds an address would pay.
    from markdown_it import MarkdownIt
    from mdit_py_plugins.anchors import anchors_plugin

    def link(found: re.Match[str]) -> str:
        text, target, anchor = found.groups("")
        return f"[{text}]({reverse('manual-chapter', args=[target])}{anchor})" if target in served else text

    source = re.sub(r"\[([^\]]+)\]\(([\w./-]+)\.md(#[\w-]+)?\)", link, (FOLDER / f"{name}.md").read_text("utf-8"))
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").use(anchors_plugin, max_level=4)
    html = markdown.render(source)
    # On a phone a wide table or command scrolls by itself, and must then be reachable by keyboard.
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>').replace("</table>", "</table></div>")
    html = html.replace("<pre>", '<pre tabindex="0">')
    sections = [(anchor, mark_safe(text)) for anchor, text in re.findall(r'<h2 id="(.*?)">(.*?)</h2>', html)]
    return Chapter(source.partition("\n")[0].removeprefix("# "), list(sections), mark_safe(html))
