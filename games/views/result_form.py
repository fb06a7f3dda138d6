"""One screen for a finished game: a row per player, with a score, a team and a winner's mark."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import IntegerField
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.models import Game, Seat
from games.models.game import Scoring
from games.play.quick_log import Line
from games.rules.anygame import RULES
from games.rules.anygame.scores import LONGEST, parse_score
from games.rules.phrases import RuleError
from games.sheets.screen import say
from players.forms import NameField
from players.models import Player
from players.names import by_name
from players.prepared import Prepared

TEAMS = ("", *"ABCDEFGHIJ")
NEWCOMER = "new"
_regulars = Prepared(lambda group: Player.objects.current().filter(group=group), IntegerField())


def validate_score(typed: str) -> None:
    try:
        parse_score(typed)
    except RuleError as error:
        raise ValidationError(say(error.phrase, [])) from error


class RowForm(forms.Form):
    plays = forms.BooleanField(required=False)
    score = forms.CharField(required=False, max_length=LONGEST, validators=[validate_score])
    offered = forms.BooleanField(required=False)  # It was ticked at first.
    team = NameField(required=False, max_length=40)
    won = forms.BooleanField(required=False)
    player: Player | None = None
    partner: Player | None = None  # on an imported seat

    @property
    def teams(self) -> Iterable[str]:
        return dict.fromkeys([*TEAMS, self["team"].value() or ""])

    @cached_property
    def took_part(self) -> bool:
        """Unless the tick was taken away, a score or a win says so too."""
        signs = (
            ("plays",)
            if self["offered"].data or self.initial.get("plays")
            else ("plays", "score", "won")
        )
        return self.is_bound and any(self[name].data for name in signs)


class NewcomerForm(RowForm):
    name = NameField(label=_("Somebody new"), max_length=40, required=False)
    one_off = forms.BooleanField(
        label=_("A one-off guest, not for the leaderboard"), required=False
    )

    @cached_property
    def took_part(self) -> bool:
        return super().took_part or bool(self.is_bound and self["name"].data)

    def clean_name(self) -> str:
        if self.took_part and not self.cleaned_data["name"]:
            raise ValidationError(_("Enter a name."))
        return str(self.cleaned_data["name"])


class ResultForm(forms.Form):
    all_won = forms.BooleanField(label=_("We won"), required=False)

    def __init__(
        self, data: QueryDict | None, game: Game, seats: Sequence[Seat], *, scores: bool
    ) -> None:
        """`seats` are ticked at first and, with `scores`, filled in."""
        super().__init__(data, initial={"all_won": scores and any(s.is_winner for s in seats)})
        self.game = game
        self.scored_as_now = scores and all(
            seat.session.house_rules.get("scoring") == game.scoring for seat in seats
        )
        self.seated = {
            player: seat
            for seat in seats
            for player in (seat.people[:1] if scores else seat.people)
            if scores or player.is_current
        }
        self.scores, self._rows = scores, dict[Player, RowForm]()
        self.players = list(dict.fromkeys([*self.seated, *by_name(_regulars(game.group_id))]))
        self.newcomer = NewcomerForm(data, prefix=NEWCOMER)

    def _row(self, player: Player) -> RowForm:
        if player not in self._rows:
            initial: dict[str, Any] = {}
            if seat := self.seated.get(player):
                team = seat.team if self.scores or self.game.has_teams else ""
                initial = {"plays": True, "offered": True, "team": team}
                if self.scores:
                    initial |= {"score": seat.score_text, "won": seat.named_winner}
            data = self.data if self.is_bound else None
            self._rows[player] = RowForm(data, prefix=player.uuid.hex, initial=initial)
            self._rows[player].player = player
            self._rows[player].partner = seat.partner if seat and self.scores else None
        return self._rows[player]

    @cached_property
    def rows(self) -> list[RowForm]:
        """Those that say something, in the order on the page. Most of a club's rows are blank."""
        by_prefix = {player.uuid.hex: player for player in self.players}
        sent = (by_prefix.get(name.partition("-")[0]) for name, value in self.data.items() if value)
        return [self._row(player) for player in dict.fromkeys([*self.seated, *sent]) if player]

    @property
    def usual(self) -> list[RowForm]:
        return [row for row in self.rows if row["offered"].value()] or list(
            map(self._row, self.players)
        )

    @property
    def others(self) -> list[RowForm]:
        shown = self.usual
        return [row for row in map(self._row, self.players) if row not in shown]

    @property
    def playing(self) -> list[RowForm]:
        return [row for row in (*self.rows, self.newcomer) if row.took_part]

    def differs(self) -> bool:
        """An imported result need not be one that could be typed, and may stay as it is."""
        if not self.scored_as_now:
            return True
        if self.game.scoring == Scoring.COOPERATIVE:
            unseen = {"won"}
        else:
            unseen = {"all_won", "score"} if self.game.scoring == Scoring.NO_POINTS else {"all_won"}
        parts = (self, *self.rows, self.newcomer)
        return any(set(part.changed_data) - {"offered", *unseen} for part in parts)

    def clean(self) -> None:
        if not self.differs():
            return
        if not all(row.is_valid() for row in self.playing):
            raise ValidationError(_("Check the marked entries."))
        if len(self.playing) not in RULES.players:
            raise ValidationError(_("Tick 1 to 20 players."))
        typed = self.newcomer["name"].data or ""
        if typed and self.game.group.players.named(typed).filter(pk__in=self._ids()).exists():
            self.newcomer.add_error("name", _("That player is ticked already."))
            raise ValidationError(_("Check the marked entries."))
        if self.newcomer["one_off"].data:
            self.game.group.check_guest_name(typed)
        team_scores: dict[str, object] = {}
        for values in (row.cleaned_data for row in self.playing):
            score, team = parse_score(values["score"]), values["team"]
            if team and score is not None and team_scores.setdefault(team, score) != score:
                raise ValidationError(_("Team %(team)s has two different scores.") % {"team": team})

    def _ids(self) -> list[int]:
        return [row.player.pk for row in self.playing if row.player]

    def lines(self) -> list[Line]:
        lines = []
        for row in self.playing:
            values = row.cleaned_data
            player = row.player or self.game.group.player_named(
                values["name"], one_off=values["one_off"]
            )
            won = values["won"] or self.cleaned_data["all_won"]
            lines.append(Line(player, values["score"], values["team"], won))
        return lines
