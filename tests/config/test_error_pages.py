import sqlite3
from uuid import uuid4

import psycopg
import pytest
from django.db import OperationalError
from django.test import Client

from games.views import nights
from players import sessions
from tests.support.cast import text

TYPED = {"note": "Pizza <b>night</b>", "password": "hunter2", "version": "v1", "who": uuid4()}


def sqlite_error(code):
    error = sqlite3.OperationalError("trouble")
    error.sqlite_errorcode = code
    return error


def raising(cause):
    def fail(*arguments, **options):
        raise OperationalError("trouble") from cause

    return fail


def given_back(response):
    assert "Nothing was saved" in text(response)
    return text(response).partition("enter again: ")[2].partition(" English")[0]


@pytest.mark.parametrize(
    ("cause", "status"),
    [
        (sqlite_error(sqlite3.SQLITE_BUSY_SNAPSHOT), 503),
        (sqlite_error(sqlite3.SQLITE_LOCKED), 503),
        (sqlite_error(sqlite3.SQLITE_FULL), 507),
        (sqlite_error(sqlite3.SQLITE_ERROR), 500),
        (sqlite_error(sqlite3.SQLITE_READONLY), 500),
        (psycopg.OperationalError("the connection is lost"), 503),
        (psycopg.errors.DeadlockDetected(), 503),
        (psycopg.errors.AdminShutdown(), 503),
        (psycopg.errors.DiskFull(), 507),
        (psycopg.errors.ProgramLimitExceeded(), 500),
        (None, 500),
    ],
)
def test_only_what_can_pass_is_a_503(owner, tonight, monkeypatch, caplog, cause, status):
    monkeypatch.setattr(nights.access, "hosted_night", raising(cause))
    owner.raise_request_exception = False
    response = owner.post(f"/nights/{tonight.uuid}/edit/", TYPED)
    assert (response.status_code, "Traceback" in caplog.text) == (status, status == 500)
    assert given_back(response) == TYPED["note"]


def test_a_busy_database_is_a_503_before_the_view_too(owner, group, monkeypatch):
    monkeypatch.setattr(sessions.SessionStore, "load", raising(sqlite_error(sqlite3.SQLITE_BUSY)))
    owner.raise_request_exception = False
    assert owner.get(group.get_absolute_url()).status_code == 503


def test_a_post_to_something_gone_or_forbidden_gives_its_text_back(owner):
    answers = [owner.post(f"/nights/{uuid4()}/edit/", TYPED)]
    owner.user.is_superuser = False
    owner.user.save()
    answers += [owner.post("/backup/", TYPED), Client(True).post("/login/", TYPED)]
    assert [each.status_code for each in answers] == [404, 403, 403]
    assert {given_back(each) for each in answers} == {TYPED["note"]}
    assert "Nothing was saved" not in text(owner.get(f"/nights/{uuid4()}/edit/"))


def test_another_sites_words_are_not_shown(db):
    response = Client(True).post("/login/", TYPED, headers={"Origin": "https://other.example"})
    assert given_back(response) == ""
