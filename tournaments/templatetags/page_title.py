"""A page's title, for the browser and for the preview of a shared link."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import mark_safe

register = template.Library()


@register.simple_block_tag
def page_title(content: str) -> str:
    """A template cannot use a block twice. `content` is escaped already, bar the quotes in the template's own words."""
    title = mark_safe(content.replace('"', "&quot;"))
    return format_html('<title>{0}</title>\n<meta property="og:title" content="{0}">', title)
