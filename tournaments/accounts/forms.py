"""Names, passwords and access."""

from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from players.rules.names import tidy
from tournaments.accounts.actions import find_account
from tournaments.accounts.models import Access


def new_password_field(label: Any) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        max_length=200,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("At least 8 characters. A few words are good."),
    )


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("That name and password do not match an active account."),
    }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["username"].label = _("Name")

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        return user.username if (user := find_account(typed)) else typed.casefold()


class NewAccountForm(forms.Form):
    username = UsernameField(
        label=_("Name"),
        max_length=60,
        widget=forms.TextInput({"autofocus": True}),
        help_text=_("You will sign in with it. Only other staff see it."),
    )
    password = new_password_field(_("Password"))

    def clean_username(self) -> str:
        name = tidy(self.cleaned_data["username"])
        if not name or find_account(name):
            raise forms.ValidationError(_("This name is taken. Choose another, or sign in if it is yours."))
        return name


class NewPasswordForm(forms.Form):
    password = new_password_field(_("New password"))


class ChangePasswordForm(NewPasswordForm):
    field_order = ["present"]
    present = forms.CharField(
        label=_("Present password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )


class AccountForm(forms.Form):
    access = forms.ChoiceField(label=_("Access"), choices=Access, widget=forms.RadioSelect)
    active = forms.BooleanField(label=_("May sign in"), required=False)
