"""The site's name and logo: on every page, and on the administrator's."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from players.shared.access import UserRequest, administrator_page
from players.shared.public import site_page
from tournaments.actions.site import change_site
from tournaments.forms.site import SiteForm
from tournaments.models.site import Site


def in_every_page(request: HttpRequest) -> dict[str, object]:
    """A context processor. Whole addresses begin with the configured one, since any visitor can forge a Host header."""
    return {"this_site": SimpleLazyObject(Site.current), "public_url": settings.PUBLIC_URL}


@site_page
def logo(request: HttpRequest, digest: str) -> HttpResponse:
    png = bytes(get_object_or_404(Site, logo_digest=digest).logo)
    return HttpResponse(png, "image/png", headers={"Cache-Control": "public, max-age=31536000, immutable"})


@administrator_page
def manage_site(request: UserRequest) -> HttpResponse:
    form = SiteForm(request.POST or None, request.FILES or None, instance=Site.current())
    if not form.is_valid():
        return render(request, "accounts/identity.html", {"form": form})
    if "remove_logo" in request.POST:
        form.cleaned_data["logo"] = b""
    change_site(**form.cleaned_data)
    messages.success(request, _("Saved. Every page shows it now."))
    return redirect("manage-site")
