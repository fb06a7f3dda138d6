import pytest

from games.exchange.writers import FORMATS
from games.models import Artwork, GameSession
from games.play import artworks

from .test_without_the_box import LINE, at, jpeg, post, table  # noqa: F401


def waited(sheet):
    url = f"{at(sheet, 'ink')}?waited"
    return sheet.client.post(url, [LINE], "application/json").status_code


def test_ink_that_waited_is_kept_once_nobody_draws_any_more(table):  # noqa: F811
    host, red, *_ = table("pictomania")
    red.play("done", seat=0)
    assert waited(red) == 422
    host.play("reveal", stage=9)
    assert [post(red, "ink", [LINE]), waited(red)] == [422, 204]
    host.play("close")
    assert [post(red, "ink", [LINE]), waited(red)] == [422, 204]
    unknown = red.client.post(f"{red.url}nodeal/ink/?waited", [LINE], "application/json")
    assert (unknown.status_code, artworks.strokes(Artwork.objects.get())) == (422, [LINE[3]])


def test_a_late_photo_fills_a_gap_and_replaces_none(table):  # noqa: F811
    host, red, *_ = table("pictures", rounds=1)
    host.play("reveal", stage=9)
    host.play("close")
    assert [post(red, "builds/0", jpeg(shade)) for shade in (1, 1, 200)] == [204, 204, 422]


@pytest.mark.parametrize("ending", ["end", "abandon"])
@pytest.mark.parametrize("slug", ["pictomania", "pictures"])
def test_an_unfinished_round_says_what_was_made(table, bring, slug, ending):  # noqa: F811
    host, red, *_ = table(slug)
    host.play("reveal", stage=9)
    host.play("close")
    detail = host.state.rounds[1].detail
    path, body = ("ink", [LINE]) if slug == "pictomania" else ("builds/0", jpeg(1))
    kind = "application/json" if slug == "pictomania" else "image/jpeg"
    assert red.client.post(f"{red.url}{detail.deal}/{path}/", body, kind).status_code == 204
    assert artworks.gallery([host.session]) == []
    host.play(ending)
    ((_, (exhibit,)),) = artworks.gallery([host.session])
    made = detail.word(0) if slug == "pictomania" else f"{detail.photos[0]}-small"
    assert (exhibit.caption or exhibit.subject) == made
    bring(FORMATS["json"](host.session.group), into="Copy")
    ((_, (copy,)),) = artworks.gallery(GameSession.objects.filter(group__name="Copy"))
    assert (copy.caption or copy.subject) == made
