"""What every request to a view passes through."""

import logging
import re
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from players.shared.languages import ENGLISH
from players.shared.public import Sharing, is_for_programs, page_language
from tournaments.site.database import describe_trouble
from tournaments.views.language import language_for

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"
)
NOT_IN_A_FRAME = "; frame-ancestors 'none'"
LARGEST_VISITOR_REQUEST = 2**20
SIGN_IN_FIRST = gettext_lazy("Sign in before sending a file.")
PLAIN_TEXT = "text/plain; charset=utf-8"

logger = logging.getLogger(__name__)


class SiteMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if settings.BEHIND_PROXY and (forwarded := request.META.get("HTTP_X_FORWARDED_FOR")):
            # Our proxy adds the last address. Any before it are the visitor's own claim.
            request.META["REMOTE_ADDR"] = _without_port(forwarded.rpartition(",")[2].strip())
        length = request.META.get("CONTENT_LENGTH") or ""
        if str(length).isdecimal() and int(length) > LARGEST_VISITOR_REQUEST and not request.user.is_authenticated:
            return HttpResponse(SIGN_IN_FIRST, PLAIN_TEXT, status=413)
        response = self.get_response(request)
        framing = "" if getattr(response, "xframe_options_exempt", False) else NOT_IN_A_FRAME
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY + framing)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        trouble = describe_trouble(error)
        if trouble is None:
            return None
        logger.error("%s (%s)", trouble, error)
        message = trouble if request.method == "GET" else _("Not saved. %(trouble)s") % {"trouble": trouble}
        return HttpResponse(message, PLAIN_TEXT, status=503, headers={"Retry-After": "5"})


class LanguageMiddleware:
    """Django's own knows no default but the one in the settings."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        with translation.override(page_language(request) or ENGLISH):
            response = self.get_response(request)
        if not is_for_programs(request):
            patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    def process_view(self, request: HttpRequest, view: object, *_arguments: object) -> None:
        # A tournament's page looks up the site's language only when it is made, so that a kept one costs no query.
        if getattr(view, "sharing", None) is not Sharing.TOURNAMENT:
            translation.activate(language_for(request))


def _without_port(address: str) -> str:
    """Some proxies write 192.0.2.1:50123 or [2001:db8::1]:50123, and the port differs with every connection."""
    with_port = re.fullmatch(r"([\d.]+):\d+|\[(.+)\](?::\d+)?", address)
    return with_port[1] or with_port[2] if with_port else address
