from decimal import Decimal
from types import SimpleNamespace

import pytest
from django.template import engines
from django.utils import translation

from games.models import Seat
from games.templatetags.remember import Block
from players.models import Player


@pytest.fixture
def remembered_blocks_name_all_they_show():
    """Here they do not."""


def block(names, inside):
    source = f"{{% remember {names} %}}{inside}{{% endremember %}}"
    template = engines["django"].from_string(source)
    assert isinstance(template.template.nodelist[0], Block)
    return lambda **context: template.render(context)


def test_renders_once_for_each_set_of_values():
    render = block("number", "{{ number }} {% now 'U u' %}")
    first = render(number=1)
    assert render(number=2).startswith("2 ")
    assert render(number=1) == first


def test_sees_only_what_it_names():
    render = block("cards.shown", "{% for c in cards %}{{ c.shown }}{{ c.own }}{% endfor %}{{ x }}")
    cards = [SimpleNamespace(shown="a", own="secret"), {"shown": "b", "own": "secret"}]
    assert render(cards=cards, x="secret") == "ab"


def test_tells_apart_values_that_python_calls_equal():
    render = block("value", "{{ value }}")
    values = (1, True, 1.0, Decimal("1.00"), "1")
    assert [render(value=value) for value in values] == ["1", "True", "1.0", "1.00", "1"]


def test_follows_a_new_name_and_escapes_it():
    render = block("seat", "{{ seat.name }}")
    assert render(seat=Seat(index=0, player=Player(name="Ann"))) == "Ann"
    assert render(seat=Seat(index=0, player=Player(name='<b a="">'))) == "&lt;b a=&quot;&quot;&gt;"


def test_keeps_languages_apart():
    render = block("points", "{% translate 'Menu' %} {{ points|signed }}")
    assert render(points=Decimal("2.5")) == "Menu +2.5"
    with translation.override("de"):
        assert render(points=Decimal("2.5")) == "Menü +2,5"


def test_refuses_an_object_that_it_cannot_copy():
    with pytest.raises(TypeError, match="Cannot remember a Player"):
        block("player", "{{ player.name }}")(player=Player(name="Ann"))
