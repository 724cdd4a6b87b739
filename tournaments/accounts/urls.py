from django.contrib.auth.views import LogoutView
from django.urls import path

from tournaments.accounts.views import manage, sign_in

urlpatterns = [
    path("set-up/<slug:token>/", sign_in.set_up, name="set-up"),
    path("join/<slug:token>/", sign_in.join, name="join"),
    path("new-password/<slug:token>/", sign_in.new_password, name="new-password"),
    path("sign-in/", sign_in.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("account/", sign_in.account, name="account"),
    path("accounts/", manage.accounts, name="accounts"),
    path("accounts/<int:id>/", manage.manage_account, name="manage-account"),
    path("t/<slug:slug>/manage/staff/", manage.manage_staff, name="manage-staff"),
]
