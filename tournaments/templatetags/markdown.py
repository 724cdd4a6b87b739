"""Organisers' text as Markdown. HTML in it stays text, and it can load nothing."""

from functools import lru_cache

from django import template
from django.utils.safestring import SafeString, mark_safe

register = template.Library()

LINK_STARTS = ("https://", "http://", "mailto:", "tel:", "/")


@register.filter
@lru_cache(maxsize=50)
def markdown(text: str) -> SafeString:
    from markdown_it import MarkdownIt  # slow to import, and few requests need it

    reader = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table").disable("image")
    reader.validateLink = lambda url: url.lower().startswith(LINK_STARTS)  # type: ignore[method-assign]
    tokens = reader.parse(text)
    # The text stands under a heading of the second level, whichever level its own begin with.
    headings = [token for token in tokens if token.type in ("heading_open", "heading_close")]
    highest = min((token.tag for token in headings), default="")
    for token in headings:
        token.tag = "h3" if token.tag == highest else "h4"
    for token in tokens:
        token.attrs.pop("style", None)  # a column's alignment, which the content security policy would block
    html: str = reader.renderer.render(tokens, reader.options, {})
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>').replace("</table>", "</table></div>")
    return mark_safe(html)
