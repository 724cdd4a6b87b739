"""The site's name, logo and welcome."""

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from players.shared.refusals import Refused
from tournaments.actions.site import PICTURE_FORMATS, logo_from
from tournaments.models.site import Site


class SiteForm(forms.ModelForm):  # type: ignore[type-arg]
    logo = forms.FileField(
        label=_("Logo"),
        required=False,
        help_text=_("A PNG, JPEG, WebP or GIF picture. It is shown on white, also in the dark theme."),
        widget=forms.FileInput({"accept": ",".join(f"image/{name.lower()}" for name in PICTURE_FORMATS)}),
    )
    language = forms.ChoiceField(
        label=_("Language"),
        choices=settings.LANGUAGES,
        required=False,
        help_text=_("For the projector and for paper, and for visitors whose browser asks for none of these."),
    )

    class Meta:
        model = Site
        fields = ["name", "welcome", "language"]
        widgets = {"welcome": forms.Textarea({"rows": 4})}
        help_texts = {"welcome": _("Who you are and when you meet. Write a link as [our club](https://example.org).")}

    def clean_logo(self) -> bytes | None:
        upload = self.cleaned_data["logo"]
        try:
            return logo_from(upload) if upload else None
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
