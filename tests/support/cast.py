from html import unescape
from uuid import uuid4

from django.utils.html import strip_tags

from games.play import starting
from games.play.journal import Journal
from games.sheets.registry import SHEETS

PASSWORD = "a long table"
NAMES = ("Red", "Blue", "Green", "Yellow", "Purple", "Orange")
HTMX = {"HX-Request": "true"}


def text(response):
    return " ".join(unescape(strip_tags(response.content.decode())).split())


class Sheet:
    """One browser tab with a sheet in it."""

    def __init__(self, client, session):
        self.client, self.session = client, session
        self.url = session.get_absolute_url()
        self.page = uuid4().hex
        self.seen = Journal(session).version

    @classmethod
    def start(cls, client, group, slug, names=NAMES[:3], table=None, **house_rules):
        sheet = SHEETS[slug]
        places = [starting.Place(p, p.colour) for p in map(group.player_named, names)]
        options = sheet.house_rules.recall(sheet.rules, house_rules, len(places))
        table = table or starting.open_tonight(group).first_table()
        return cls(client, starting.start(uuid4(), table, sheet, places, options))

    @property
    def state(self):
        return Journal(self.session).state

    def get(self, **query):
        return self._saw(self.client.get(self.url, query))

    def send(self, kind, *, key=None, round=None, **values):
        index = (self.state.current or 0) if round is None else round
        ticket = {"key": key or uuid4().hex, "page": self.page, "seen": self.seen, "round": index}
        return self._saw(
            self.client.post(self.url, {"kind": kind, **ticket, **values}, headers=HTMX)
        )

    def play(self, kind, **values):
        response = self.send(kind, **values)
        assert response.status_code == 200, response.headers.get("HX-Trigger")
        return response

    def points(self, *points, **extra):
        fields = {f"points-{seat}": value for seat, value in enumerate(points)}
        return self.send("points", **{"finish": "true", **fields, **extra})

    def tab(self, slug):
        return self.client.post(f"{self.url}way/", {"way": slug}, headers=HTMX)

    def results(self):
        return list(self.session.seats.values_list("score", "rank", "is_winner"))

    def _saw(self, response):
        self.session.refresh_from_db()
        self.seen = self.session.version
        return response
