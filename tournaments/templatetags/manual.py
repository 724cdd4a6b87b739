"""Each staff page's place in the manual."""

from django import template
from django.http import HttpRequest
from django.urls import reverse

register = template.Library()

# A section of the manual, and the names of the addresses that it explains.
SECTIONS = {
    "organising#the-short-way": "my-tournaments new-tournament desk",
    "organising#settings": "settings",
    "organising#copying": "copy-tournament",
    "organising#a-season-of-club-nights": "end-season",
    "organising#adding-players": "entries",
    "organising#check-in": "check-in",
    "organising#during-the-event": "entry byes keep-apart",
    "organising#sections": "sections",
    "organising#printing": "paper paper-sheet poster",
    "organising#deleting": "delete-tournament",
    "rounds#entering-results": "manage-round",
    "rounds#postponed-games": "manage-postponed",
    "rounds#changing-a-draft": "change-pairings",
    "formats#knockout": "decide-match",
    "rounds#corrections": "manage-board log",
    "pairing#why-this-pairing": "checklist",
    "hall#getting-the-phones-on": "manage-hall",
    "hall#players-report-results": "manage-reports",
    "hall#sign-ups": "manage-sign-ups",
    "standings#choosing-tie-breaks": "manage-tiebreaks settle-tie typed-values",
    "standings#prizes": "manage-prizes add-prizes edit-prizes",
    "teams#teams-and-rosters": "manage-teams manage-team",
    "teams#line-ups": "manage-match",
    "series": "new-series edit-series",
    "files#importing": "import-tournament",
    "files#the-rating-report": "report",
    "players#entry-lists": "import-entries",
    "players#correcting-merging-and-anonymising": "registry player-edit player-merge player-anonymise",
    "ratings#starting-from-the-clubs-list": "members",
    "ratings#other-lists-and-seeding": "national-lists rating-lists",
    "players#fides-list": "fide-list",
    "ratings#casual-games": "casual-games casual-game import-casual-games",
    "ratings#who-can-change-a-rating": "player-rating",
    "ratings#how-a-tournament-is-rated": "rating-settings",
    "accounts#inviting-arbiters-and-helpers": "manage-staff",
    "accounts#managing-accounts": "account accounts manage-account",
    "club#the-sites-name-and-logo": "manage-site",
    "club#the-info-page": "manage-info",
    "club#entry-fees": "fees one-fee",
    "club#embedding": "snippets",
    "backups": "backups",
}
SECTION_OF = {name: section for section, names in SECTIONS.items() for name in names.split()}


@register.filter
def help_address(request: HttpRequest) -> str:
    name = request.resolver_match.url_name if request.resolver_match else None
    if name not in SECTION_OF:
        return reverse("manual")
    chapter, mark, anchor = SECTION_OF[name].partition("#")
    return reverse("manual-chapter", args=[chapter]) + mark + anchor
