"""Every address, as each kind of user."""

import pytest
from django.db import connection, transaction
from django.urls import reverse

from tests.tournaments.site.every_page import MAY_USE, PUBLIC, Who, addresses, build, client_for, patterns

pytestmark = pytest.mark.django_db
SHARED = set(PUBLIC) - {"player"}  # A profile offers its organiser a link for editing.


def test_every_address_is_listed_with_who_may_use_it():
    assert sorted(pattern.name for pattern in patterns()) == sorted(MAY_USE), "add it to every_page.py"


def test_only_addresses_that_read_do_without_the_forgery_check():
    assert {pattern.name for pattern in patterns() if getattr(pattern.callback, "csrf_exempt", False)} <= set(PUBLIC)


def ask(client, method, path):
    """The answer and its SQL. Whatever it wrote is undone."""
    statements = []

    def note(execute, sql, *rest):
        statements.append(sql)
        return execute(sql, *rest)

    cookies = client.cookies.copy()
    with transaction.atomic():
        with connection.execute_wrapper(note):
            answer = client.post(path, {"confirmed": "yes"}) if method == "POST" else client.get(path)
            answer.getvalue()
        transaction.set_rollback(True)
    client.cookies.load(cookies)
    return answer, statements


@pytest.mark.parametrize("who", Who, ids=lambda who: who.name.lower())
def test_each_address_lets_in_exactly_those_listed(who, settings, tmp_path):
    settings.BACKUP_DIR = tmp_path
    world, faults = build(), []
    client = client_for(world, who)
    client.raise_request_exception = False
    for name, path in addresses(world):
        allowed = who in MAY_USE[name]
        if name in PUBLIC and who not in (Who.VISITOR, Who.ADMINISTRATOR):
            continue
        for method in ("GET", "POST"):
            if (name, method) == ("backups", "POST") and allowed:
                continue  # It reads on another connection, which cannot see this test's rows.
            answer, statements = ask(client, method, path)
            status = answer.status_code
            turned_away = status == 403 or answer.get("Location", "").startswith(f"{reverse('sign-in')}?")
            wrote = any(sql.startswith(("INSERT", "UPDATE", "DELETE")) for sql in statements)
            found = {
                "fails": status >= 500 or (status == 404 and method == "GET" and name != "api-unknown"),
                "is refused": allowed and turned_away,
                "is let in": not allowed and not turned_away and status != 405,
                "writes": wrote and (method == "GET" or not allowed or who is Who.VISITOR),
                "uses the session": name in SHARED and (answer.cookies or "django_session" in "".join(statements)),
                "may be cached": Who.VISITOR not in MAY_USE[name]
                and status == 200
                and "no-store" not in answer.get("Cache-Control", ""),
            }
            faults += [f"{method} {name} {fault} ({status})" for fault, present in found.items() if present]
    assert not faults, "\n".join(faults)
