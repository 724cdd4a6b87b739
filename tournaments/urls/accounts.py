from django.contrib.auth.views import LogoutView
from django.urls import path

from tournaments.views import accounts, backups, sign_in

urlpatterns = [
    path("set-up/<slug:token>/", sign_in.set_up, name="set-up"),
    path("join/<slug:token>/", sign_in.join, name="join"),
    path("new-password/<slug:token>/", sign_in.new_password, name="new-password"),
    path("sign-in/", sign_in.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/", sign_in.account, name="account"),
    path("accounts/", accounts.accounts, name="accounts"),
    path("accounts/<int:id>/", accounts.manage_account, name="manage-account"),
    path("backups/", backups.backups, name="backups"),
    path("backups/<slug:name>.arpad", backups.download_kept, name="kept-backup"),
    path("t/<slug:slug>/manage/staff/", accounts.manage_staff, name="manage-staff"),
]
