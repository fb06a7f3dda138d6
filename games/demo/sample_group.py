from datetime import datetime, time, timedelta
from random import Random
from uuid import uuid4

from games.models import GameSession, Night
from games.models.night import night_date
from games.play import starting
from games.play.journal import writing
from games.rules.moves import Move
from games.sheets.registry import SHEETS
from players.models import Group

from .bots import BOTS

SKILLS = {
    "Fox": 0.72,
    "Owl": 0.76,
    "Badger": 0.62,
    "Heron": 0.68,
    "Lynx": 0.7,
    "Mole": 0.52,
    "Puffin": 0.6,
}
PLACES = ("The kitchen table", "The café", "The garden", "")
NIGHTS = 26


def fill(group: Group, chance: Random) -> None:
    """A night every other week for a year, and a game in progress tonight."""
    today = night_date(group)
    for name in SKILLS:
        group.player_named(name)
    for weeks_ago in range(2 * NIGHTS, 0, -2):
        day = today - timedelta(weeks=weeks_ago)
        night = group.nights.create(date=day, place=chance.choice(PLACES))
        for hour in range(chance.randint(2, 3)):
            session = _play(night, chance.choice(list(BOTS)), chance)
            began = datetime.combine(day, time(19 + hour), group.zone)
            times = {"started_at": began, "ended_at": began + timedelta(minutes=40)}
            GameSession.objects.filter(pk=session.pk).update(**times)
    tonight = starting.open_tonight(group)
    _play(tonight, "pictomania", chance)
    _play(tonight, "pictures", chance, rounds=2)


def _play(night: Night, slug: str, chance: Random, rounds: int | None = None) -> GameSession:
    sheet = SHEETS[slug]
    players = chance.sample(list(night.group.players.all()), chance.choice(sheet.rules.players[1:]))
    house_rules = sheet.house_rules.recall(sheet.rules, {}, len(players))
    places = [starting.Place(player, player.colour) for player in players]
    session = starting.start(uuid4(), night.first_table(), sheet, places, house_rules)
    skills = {seat: SKILLS[player.name] for seat, player in enumerate(players)}
    with writing(session) as journal:
        for index in range(rounds or journal.state.options.rounds):
            play = journal.state.rounds[index].play
            for kind, data in (*BOTS[slug](play, skills, chance), ("close", {})):
                journal.add(Move(kind, index, data, session.started_at.timestamp()))
    return session
