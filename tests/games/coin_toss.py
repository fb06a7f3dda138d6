"""A whole game, as docs/adding-a-game.md builds it: call the coin, and score if you were right."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from django import forms

from games.rules.moves import unknown
from games.rules.options import ROUNDS, whole_number
from games.rules.phrases import reason
from games.rules.protocol import OpenDetail, Rules
from games.sheets.base import Sheet, Tab
from games.sheets.house_rules import HouseRulesForm
from games.sheets.move_forms import IndexField, MoveForm
from games.sheets.points import POINTS, PointsForm


@dataclass(frozen=True)
class Options:
    rounds: int
    deciding_round = False

    @classmethod
    def read(cls, raw, head_count):
        return cls(whole_number(raw, "rounds", 3, ROUNDS))


@dataclass(frozen=True)
class Toss(OpenDetail):
    players: tuple[int, ...]
    options: Options
    right: Mapping[int, bool] = field(default_factory=dict)

    points_range = range(2)

    def apply(self, move):
        if move.kind != "call":
            raise unknown(move)
        seat = move.seat("seat", self.players)
        return replace(self, right={**self.right, seat: move.data["right"]})

    def score(self):
        return {seat: (reason(int(self.right.get(seat, 0)), "called it"),) for seat in self.players}


class CallForm(MoveForm):
    seat = IndexField()
    right = forms.BooleanField(required=False)


CALLS = Tab("calls", "Calls", "games/toss/calls.html", lambda screen: {})
SHEET = Sheet(
    rules=Rules("toss", range(2, 9), Options.read, Toss),
    name="Coin toss",
    tagline="Heads or tails",
    house_rules=HouseRulesForm,
    tabs=(CALLS, POINTS),
    watching=CALLS,
    moves={"call": CallForm, "points": PointsForm},
)
TEMPLATES = {
    "games/toss/calls.html": """{% load sheet %}
        {% if keeper %}{% for seat in screen.players %}
          <button class="button" {% move "call" seat=seat.index right=True %}>
            {% person seat %}
          </button>
        {% endfor %}{% endif %}
        {% include "games/sheet/actions.html" %}""",
    "games/toss/rules.html": """{% extends "games/rules.html" %}
        {% block rules %}<p>Call it.</p>{% endblock %}""",
}
