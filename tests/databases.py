"""With `DATABASE_URL` set, as by `scripts/test-postgresql`, servers in tests get PostgreSQL too."""

import hashlib
import os
import sqlite3
from contextlib import closing
from functools import cache
from urllib.parse import urlsplit

import psycopg
import pytest

URL = os.environ.get("DATABASE_URL", "")
needs_postgresql = pytest.mark.skipif(not URL, reason="scripts/test-postgresql runs this")
about_sqlite = pytest.mark.skipif(bool(URL), reason="scripts/test runs this, on SQLite")


@cache
def url_for(data):
    """Each data folder stands for a site, and gets a database of its own."""
    if not URL:
        return ""
    name = "site_" + hashlib.sha256(str(data).encode()).hexdigest()[:20]
    with psycopg.connect(URL, autocommit=True) as connection:
        connection.execute(f"DROP DATABASE IF EXISTS {name}")
        connection.execute(f"CREATE DATABASE {name}")
    return urlsplit(URL)._replace(path=f"/{name}").geturl()


def query(data, sql):
    connection = (
        psycopg.connect(url_for(data)) if URL else sqlite3.connect(data / "tabletally.sqlite3")
    )
    with closing(connection):
        return connection.execute(sql).fetchall()


def is_sound(data):
    checks = (
        []
        if URL
        else query(data, "PRAGMA integrity_check") + query(data, "PRAGMA foreign_key_check")
    )
    moves = "SELECT count(*) FROM games_move WHERE session_id = s.id"
    in_step = f"SELECT version - ({moves}) FROM games_gamesession s"
    return set(checks) <= {("ok",)} and set(query(data, in_step)) == {(0,)}
