"""A page's title and description, for the browser and for the preview of a shared link."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_block_tag
def page_title(content: str) -> str:
    """A tag, because a template cannot use a block twice."""
    return format_html('<title>{0}</title>\n<meta property="og:title" content="{0}">', _attribute(content))


@register.simple_block_tag
def page_description(content: str) -> str:
    return format_html('<meta name="description" property="og:description" content="{}">', _attribute(content))


def _attribute(content: str) -> SafeString:
    """On one line. Rendering has escaped everything but the quotation marks in the template's own words."""
    return mark_safe(" ".join(content.split()).replace('"', "&quot;"))
