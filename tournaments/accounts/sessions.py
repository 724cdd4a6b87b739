"""Django's sessions and passwords, with plain SQL for the two queries that begin every request of the staff's."""

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db import connection
from django.utils import timezone

from players.shared.plain_sql import find


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, object]:
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        if session := find(Session, "WHERE session_key = %s AND expire_date > %s", [self.session_key, now]):
            return self.decode(session.session_data)
        return super().load()  # It forgets the key, so that no visitor can choose their own.


class PasswordBackend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        user = find(User, "WHERE id = %s", [user_id])
        return user if user and self.user_can_authenticate(user) else None
