"""A site's one group, as its owner's browser and the rules make it out."""

import json

from django.test import Client

from games.play import artworks
from games.play.journal import Journal
from games.standings.boards import Scope, Standings
from players.models import Group, User


def _session(session, owner):
    assert owner.get(session.get_absolute_url()).status_code == 200
    played = [] if session.logged else Journal(session).state.played
    return {
        "what": [str(session.night.date), session.night.place, session.game.name, session.status],
        "seats": [
            [s.name, s.team, s.score and float(s.score), s.rank, s.is_winner]
            for s in session.seating
        ],
        "rounds": [[float(points) for points in each.scores.values()] for each in played],
        "facts": session.facts.count(),
        "pictures": session.props.count(),
        "artworks": [
            each.photo is not None or artworks.strokes(each)
            for each in session.artworks.order_by("pk")
        ],
    }


def describe():
    group, owner = Group.objects.get(), Client()
    user = User.objects.create_user("reader")
    group.memberships.create(user=user, role="owner")
    owner.force_login(user)
    rows = Standings(group, Scope()).board(None).rows
    found = {
        "sessions": [_session(each, owner) for each in group.sessions.all()],
        "seasons": [season.name for season in group.seasons.all()],
        "board": [[r.player.name, r.played, r.wins, r.rating and r.rating.value] for r in rows],
    }
    print(json.dumps(found, default=float))
