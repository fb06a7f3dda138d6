"""Django's session and log-in backends with prepared queries: each page of a host uses both."""

from typing import Any

from django.contrib.auth import backends
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import CharField, IntegerField
from django.utils import timezone

from config.common.db.prepared import Prepared

from .models import User

_session = Prepared(lambda key: Session.objects.filter(session_key=key), CharField())
_active_user = Prepared(lambda pk: User.objects.filter(pk=pk, is_active=True), IntegerField())


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        found = _session.first(self.session_key) if str(self.session_key).isalnum() else None
        if found and found.expire_date > timezone.now():
            return self.decode(found.session_data)
        self._session_key = None
        return {}


class ModelBackend(backends.ModelBackend):
    def get_user(self, user_id: Any) -> User | None:
        return _active_user.first(user_id)
