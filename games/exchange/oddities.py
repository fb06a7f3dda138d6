"""What is odd about an import. Any of it may be right, so the host is told and decides."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext as _

from games.models import GameSession
from games.models.game import Scoring
from games.models.night import day, night_date
from players.models import Group

from .history import Named
from .placed_plays import PlacedPlay, in_words
from .planning import Plan
from .spellings import alike
from .stored_plays import scores_of, stored_plays

EXAMPLES = 3
NAMES_LISTED = 20
Oddity = dict[str, Any]


def oddities(group: Group, plan: Plan, plays: list[PlacedPlay]) -> list[Oddity]:
    counted = [play for play in plays if play.counts]
    contests = [play for play in counted if not play.is_cooperative]
    today = night_date(group)
    solo = [play for play in contests if len(play.results) == 1]
    unwon = [play for play in contests if len(play.results) != 1 and not play.has_winner]
    found = [
        *_names_shared(plan),
        *_two_spellings(plan),
        *_twins(group, plan, plays),
        _of_plays(
            "solo",
            _("Plays with one player, among plays with several: %(count)s"),
            _("If they belong together, the file has to be read another way."),
            solo if any(len(play.results) > 1 for play in counted) else [],
        ),
        _of_plays(
            "no_winner",
            _("Plays without a winner: %(count)s"),
            _("They are kept, and count for nobody’s place on the leaderboard."),
            unwon,
        ),
        _of_plays(
            "outscored",
            _("Updated plays whose winner does not have the best score: %(count)s"),
            _("The file’s winners stand. Correct its winners and ranks along with the scores."),
            [play for play in contests if play.replaces and _winner_is_outscored(play)],
        ),
        _of_plays(
            "future",
            _("Plays dated in the future: %(count)s"),
            _("Day and month may be swapped, or the year may be wrong."),
            [play for play in plays if play.imported.night.date > today],
        ),
    ]
    return [each for each in found if each["examples"]]


def _oddity(kind: str, text: str, advice: str, examples: list[str], count: int) -> Oddity:
    more = count - len(examples)
    return {"kind": kind, "text": text, "advice": advice, "examples": examples, "more": more}


def _of_plays(kind: str, text: str, advice: str, plays: list[PlacedPlay]) -> Oddity:
    examples = [in_words(play.shown()) for play in plays[:EXAMPLES]]
    return _oddity(kind, text % {"count": len(plays)}, advice, examples, len(plays))


def _winner_is_outscored(play: PlacedPlay) -> bool:
    scores = [result.score for result in play.results if result.score is not None]
    if not scores or play.scoring == Scoring.NO_POINTS or any(r.team for r in play.results):
        return False
    best = min(scores) if play.scoring == Scoring.LOWEST else max(scores)
    return any(result.winner and result.score != best for result in play.results)


def _names_shared(plan: Plan) -> Iterator[Oddity]:
    by_row = defaultdict(list)
    for named, player in plan.players.items():
        if player.pk not in plan.former:
            by_row[player.name].append(named.name)
    shared = {here: f"{', '.join(names)} → {here}" for here, names in by_row.items() if names[1:]}
    clashes = [line for here, line in shared.items() if here in plan.seated_twice]
    merged = [line for here, line in shared.items() if here not in plan.seated_twice]
    text = _("Two people who played each other have one name")
    advice = _("Give them different names, or the second one’s seat will have no name.")
    yield _oddity("one_name", text, advice, clashes[:NAMES_LISTED], len(clashes))
    text, advice = _("Several names become one player"), _("Their plays are counted together.")
    yield _oddity("merged", text, advice, merged[:NAMES_LISTED], len(merged))


def _two_spellings(plan: Plan) -> Iterator[Oddity]:
    sat_in = defaultdict(set)
    for number, imported in enumerate(plan.history.imported_games):
        for named in imported.names():
            sat_in[named].add(number)
    pairs = [
        *(
            pair
            for pair in _alike(plan.players, True)
            if sat_in[pair[0]].isdisjoint(sat_in[pair[1]])
        ),
        *_alike(plan.games, False),
    ]
    lines = [f"{one.name} · {other.name}" for one, other in pairs[:NAMES_LISTED]]
    text = _("Names that may be two spellings of one")
    advice = _("If they are, give both the same name.")
    yield _oddity("spellings", text, advice, lines, len(pairs))


def _alike(rows: Mapping[Named, Any], first_names: bool) -> Iterator[tuple[Named, Named]]:
    """Two rows that the group has already are two on purpose."""
    by_name = {named.name: named for named in rows}
    for names in alike(by_name, first_names=first_names):
        one, other = (by_name[name] for name in names)
        if rows[one] is not rows[other] and not (rows[one].pk and rows[other].pk):
            yield one, other


def _twins(group: Group, plan: Plan, plays: list[PlacedPlay]) -> Iterator[Oddity]:
    """New plays with the game, players and scores of a session that the file does not hold."""
    new = [play for play in plays if play.game.pk and not play.replaces and play.results]
    if not new:
        return
    sessions = GameSession.objects.kept().filter(group=group, game__in={p.game.pk for p in new})
    by_hand = set(sessions.filter(receipts=None).values_list("pk", flat=True))
    met = {match.session_id for match in plan.met}
    known: dict[Any, Counter[Any]] = defaultdict(Counter)
    for pk, stored in stored_plays(sessions).items():
        if pk not in met:
            known[stored.game, stored.scores()][stored.date, pk in by_hand] += 1
    logged, others = [], []
    for play in new:
        scores, date = scores_of(play.results, plan.players), play.imported.night.date
        if not (twins := known.get((play.game.pk, scores))):
            continue
        if twins[date, True]:
            twins[date, True] -= 1
            logged.append(play)
        elif any(score for _player, score in scores):  # Without scores, every rematch would match.
            others.append((play, twins))
    redated = []
    for play, twins in others:
        date = play.imported.night.date
        if twin := next((key for key, left in twins.items() if left and key[0] != date), None):
            twins[twin] -= 1
            redated.append((play, twin[0]))
    advice = _("Importing adds them a second time. Take them out of the file, or delete one later.")
    text = _("Plays that match one entered here by hand: %(count)s")
    yield _of_plays("by_hand", text, advice, logged)
    text = _("Plays that differ from a known one only in their date: %(count)s")
    line = _("%(play)s. Here it is on %(date)s.")
    lines = [line % {"play": in_words(p.shown()), "date": day(d)} for p, d in redated[:EXAMPLES]]
    yield _oddity("redated", text % {"count": len(redated)}, advice, lines, len(redated))
