"""The administrator's page for FIDE's list."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from players.shared.access import administrator_page
from players.shared.messages import some_names
from players.shared.refusals import Refused
from ratings.actions.fide import dropped_players
from ratings.actions.fide_upload import start_loading
from ratings.models.fide_list import FideList, lists_in_use
from ratings.rules.time_control import Speed

SPEEDS = {Speed.STANDARD.value: _("Standard"), Speed.RAPID.value: _("Rapid"), Speed.BLITZ.value: _("Blitz")}


class FideListForm(forms.Form):
    file = forms.FileField(
        label=_("TXT or XML file, zipped or not"), widget=forms.FileInput({"accept": ".zip,.txt,.xml"})
    )
    month = forms.DateField(
        label=_("Month"),
        required=False,
        input_formats=["%Y-%m"],
        widget=forms.TextInput({"type": "month", "placeholder": _("YYYY-MM")}),
        help_text=_("If left empty: the month that the file gives, or else this one."),
    )
    speed = forms.TypedChoiceField(
        label=_("Speed"),
        required=False,
        choices=[("", _("As the file says")), *SPEEDS.items()],
        coerce=Speed,
        empty_value=None,
        help_text=_("Needed only for a renamed list with one rating per player."),
    )
    older = forms.BooleanField(label=_("Load it even if the list in use is newer"), required=False)


@administrator_page
def fide_list(request: HttpRequest) -> HttpResponse:
    form = FideListForm(request.POST, request.FILES) if request.method == "POST" else FideListForm()
    if form.is_valid():
        upload = form.cleaned_data["file"]
        try:
            start_loading(
                upload, upload.name, form.cleaned_data["speed"], form.cleaned_data["month"], form.cleaned_data["older"]
            )
        except Refused as refusal:
            form.add_error("file", str(refusal))
        else:
            return redirect("fide-list")
    latest = FideList.objects.order_by("pk").last()
    by_speed = {speed: loaded for loaded in lists_in_use() for speed in loaded.speeds.split()}
    loading = latest and latest.loading and not latest.abandoned
    context = {
        "form": form,
        "latest": latest,
        "loading": loading,
        "dropped": some_names(dropped_players().values_list("name", flat=True)) if by_speed and not loading else "",
        "in_use": [(label, by_speed[speed]) for speed, label in SPEEDS.items() if speed in by_speed],
    }
    return render(request, "ratings/fide_list/page.html", context)
