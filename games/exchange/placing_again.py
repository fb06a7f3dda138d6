"""Places a game's imported plays again, after its scoring has changed."""

from collections import defaultdict
from collections.abc import Iterable

from config.common.db import bulk
from config.common.db.locks import lock
from games.live import changes
from games.models import Game, GameSession, Seat
from games.models.game import Scoring
from games.models.night import UNDATED
from games.play.record_keeping import placed_by_another_rule
from games.signals import announcing

from .building import ranked_results
from .history import ImportedGame, ImportedNight, Named, PlacedBy, SeatResult
from .models import Import, Receipt
from .readers import spreadsheet

PLACED_AT_ONCE = 200
# The roles by which a spreadsheet could give a result before receipts kept `placed_by`.
RESULT_ROLES = {"winner", "rank"}


def counts(game: Game) -> dict[str, int]:
    """How many plays would be placed by their scores, and how many would keep their winners."""
    plays = placed_by_another_rule(game).order_by()
    placed_by = _placed_by(plays.values("pk"))
    named = set(plays.filter(seats__named_winner=True).values_list("pk", flat=True))
    by_score = sum(way == PlacedBy.SCORES and pk not in named for pk, way in placed_by.items())
    return {"by_score": by_score, "named": len(placed_by) - by_score}


def place_again(game: Game) -> int:
    """Returns how many were placed. The plays do not count as edited, so an undo still takes them.

    It stops if the scoring changes again meanwhile.
    """
    done = 0
    # Newest first, so that only the last batch has the ratings replayed from the beginning.
    ids = list(placed_by_another_rule(game).order_by("-night__date").values_list("pk", flat=True))
    for batch in bulk.batches(ids, PLACED_AT_ONCE):
        with bulk.short_transaction():
            lock(game.group_id)
            if not Game.objects.filter(pk=game.pk, scoring=game.scoring).exists():
                break
            plays = GameSession.objects.filter(pk__in=batch)
            with announcing(game.group_id, plays):
                done += _place(game, list(placed_by_another_rule(game).filter(pk__in=batch)))
            changes.refresh_group_screens(game.group_id)
    return done


def _placed_by(sessions: Iterable[object]) -> dict[int, str]:
    """By session. It is empty where nobody can tell, and then the stored result stands."""
    receipts = Receipt.objects.filter(session__in=sessions).order_by("pk")
    rows = list(receipts.values_list("session", "placed_by", "kind", "of"))
    older = {of for _pk, way, kind, of in rows if not way and kind == spreadsheet.KIND}
    columns = Import.objects.filter(pk__in=older).values_list("pk", "summary__columns")
    only_scores = {
        pk for pk, read in columns if read and RESULT_ROLES.isdisjoint(c["role"] for c in read)
    }
    found: dict[int, str] = {}
    for session, way, _kind, of in rows:  # A session's first receipt is that of its own file.
        found.setdefault(session, way or (PlacedBy.SCORES if of in only_scores else ""))
    return found


def _place(game: Game, sessions: list[GameSession]) -> int:
    ids, seats = [session.pk for session in sessions], defaultdict(list)
    for seat in Seat.objects.filter(session__in=ids, took_part=True):
        seats[seat.session_id].append(seat)
    placed_by = _placed_by(ids)
    for pk in ids:
        _place_seats(seats[pk], placed_by[pk], game.scoring)
    for name in ("rank", "is_winner", "named_winner"):
        bulk.assign(Seat, name, [(s.pk, getattr(s, name)) for pk in ids for s in seats[pk]])
    rules = [(each.pk, each.house_rules | {"scoring": game.scoring}) for each in sessions]
    bulk.assign(GameSession, "house_rules", rules)
    GameSession.objects.filter(pk__in=ids).update(cooperative=game.scoring == Scoring.COOPERATIVE)
    return len(ids)


def _place_seats(seats: list[Seat], placed_by: str, scoring: str) -> None:
    """Go the way of an import, with only what the file or a person said about the result."""
    winners_stand = placed_by != PlacedBy.SCORES or any(seat.named_winner for seat in seats)
    ranks_stand = placed_by in (PlacedBy.RANKS, "") and len({seat.rank for seat in seats}) > 1
    said = [
        SeatResult(None, s.score, winner=winners_stand and s.is_winner, team=s.team) for s in seats
    ]
    play = ImportedGame("", ImportedNight(UNDATED), Named(""), said, winners_given=winners_stand)
    for seat, result in zip(seats, ranked_results(play, scoring), strict=True):
        seat.is_winner = result.winner
        seat.named_winner |= (result.fields or {})["named_winner"]
        seat.rank = seat.rank if ranks_stand else result.rank
