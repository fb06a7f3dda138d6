"""A game's scoring changes after its plays were imported."""

from django.urls import reverse

from games.exchange import placing_again
from games.exchange.models import Receipt
from games.exchange.writers import FORMATS
from games.play import quick_log
from tests.support.cast import text
from tests.support.html_forms import form_in

from .conftest import counts, plays, standings
from .test_importing import rebuilt, undo_latest

BY_SCORE = "date,game,Red,Blue\n2024-03-13,Golf,10,20\n2024-03-14,Golf,11,21\n"
NAMED = "date,game,Red,Blue,Green,winner\n2024-03-15,Golf,10,20,30,Green\n"
RANKED = "date,game,player,score,rank\n" + "".join(
    f"2024-03-16,Golf,{row}\n" for row in ("Red,10,3", "Blue,20,2", "Green,30,1")
)


def change_scoring(client, group, scoring):
    url = reverse("edit_game", args=[group.games.get().uuid])
    return client.get(form_in(client.get(url)).send(client, scoring=scoring).url)


def test_only_plays_that_their_scores_decided_get_other_winners(bring, cohost, group, monkeypatch):
    monkeypatch.setattr(placing_again, "PLACED_AT_ONCE", 3)
    for file in (BY_SCORE, NAMED, RANKED):
        bring(file)
    red, blue = map(group.player_named, ("Red", "Blue"))
    crowned = [quick_log.Line(red, "11"), quick_log.Line(blue, "21", named_winner=True)]
    quick_log.correct(group.sessions.all()[1], crowned)
    before, export = plays(group), FORMATS["csv"](group)
    offer = change_scoring(cohost, group, "lowest")
    assert ("may change: 1." in text(offer), "named: 3." in text(offer)) == (True, True)
    assert plays(group) == before
    form_in(offer, "scoring").send(cohost)
    assert plays(group) == ["2024-03-13 Golf: Red 10*, Blue 20", *before[1:]]
    ranks = [[seat.rank for seat in session.seating] for session in group.sessions.all()]
    assert ranks[2:] == [[2, 3, 1], [3, 2, 1]]
    assert standings(group) == rebuilt(group)
    assert bring(BY_SCORE) == counts(unchanged=2)
    assert bring(export)["updated"] == 0


def test_plays_of_an_earlier_version_go_by_the_columns_that_were_read(bring, cohost, group):
    for file in (BY_SCORE, NAMED):
        bring(file)
    Receipt.objects.update(placed_by="")
    assert "may change: 2." in text(change_scoring(cohost, group, "lowest"))
    group.imports.update(summary={})
    assert placing_again.counts(group.games.get()) == {"by_score": 0, "named": 3}


def test_an_offer_for_another_rule_is_refused_and_placing_is_no_edit(bring, cohost, group):
    bring(BY_SCORE)
    older = form_in(change_scoring(cohost, group, "lowest"), "scoring")
    change_scoring(cohost, group, "cooperative")
    back = older.send(cohost)
    assert (back.status_code, group.sessions.filter(cooperative=True).count()) == (409, 0)
    form_in(back, "scoring").send(cohost)
    assert group.sessions.filter(cooperative=True).count() == 2
    undo_latest(cohost, group)
    assert plays(group) == []
