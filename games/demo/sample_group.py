from datetime import datetime, time, timedelta
from random import Random
from uuid import uuid4

from games.models import Game, GameSession, Night
from games.models.game import Scoring
from games.models.night import night_date
from games.play import quick_log, starting
from games.play.journal import writing
from games.rules.moves import Move
from games.sheets.registry import ANY_GAME, SHEETS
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
OTHER_GAMES = {
    "Dominoes": Scoring.LOWEST,
    "Dice": Scoring.HIGHEST,
    "Escape room": Scoring.COOPERATIVE,
}
NIGHTS = 26


def fill(group: Group, chance: Random) -> None:
    """A night every other week for a year, and a game in progress tonight."""
    today = night_date(group)
    for name in SKILLS:
        group.player_named(name)
    others = [
        group.games.create(name=name, rules=ANY_GAME.slug, scoring=scoring)
        for name, scoring in OTHER_GAMES.items()
    ]
    for weeks_ago in range(2 * NIGHTS, 0, -2):
        day = today - timedelta(weeks=weeks_ago)
        night = group.nights.create(date=day, place=chance.choice(PLACES))
        for hour in range(chance.randint(2, 3)):
            session = _play(night, chance.choice(list(BOTS)), chance)
            began = datetime.combine(day, time(19 + hour), group.zone)
            times = {"started_at": began, "ended_at": began + timedelta(minutes=40)}
            GameSession.objects.filter(pk=session.pk).update(**times)
        _log(night, chance.choice(others), chance)
    group.seasons.create(name="The league", first_day=today - timedelta(100), last_day=today)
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
        for index in range(rounds or journal.state.options.rounds or 1):
            detail = journal.state.rounds[index].detail
            for kind, data in (*BOTS[slug](detail, skills, chance), ("close", {})):
                journal.add(Move(kind, index, data, session.started_at.timestamp()))
    return session


def _log(night: Night, game: Game, chance: Random) -> None:
    together, won = game.scoring == Scoring.COOPERATIVE, chance.random() < 0.6
    lines = [
        quick_log.Line(
            player, "" if together else str(chance.randint(20, 90)), "", together and won
        )
        for player in chance.sample(list(night.group.players.all()), chance.randint(2, 5))
    ]
    quick_log.log(uuid4(), night.first_table(), game, lines)
