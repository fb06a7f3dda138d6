import pickle
import subprocess
import sys
from dataclasses import replace
from importlib import import_module
from pkgutil import resolve_name

import pytest
from django.template import Context, Engine
from django.utils.module_loading import import_string

from config.moved import MOVED, MovedFinder, template_libraries
from games.models import GameSession, Seat
from tests.support.server import ROOT

from .usage import old_names_in

FILES = {
    "shop/__init__.py": "",
    "shop/till.py": "def total(): return 3\n"
    "class Drawer:\n"
    "    def __init__(self): self.coins = 1\n"
    "    def count(self): return self.coins\n"
    "    @classmethod\n"
    "    def empty(cls): return cls",
    "shop/stock/__init__.py": "",
    "shop/stock/shelves.py": "WIDTH = 80",
    "shop/stock/labels.py": "",
    "shop/templatetags/__init__.py": "",
    "shop/templatetags/prices.py": "from django.template import Library\n"
    "register = Library()\n"
    "register.filter('euros', lambda amount: f'{amount} €')",
}
TABLE = {
    "shop.register": "shop.till",
    "shop.store": "shop.stock",
    "shop.store.tags": "shop.stock.labels",
    "shop.attic.boxes": "shop.stock.shelves",
    "shop.templatetags.money": "shop.templatetags.prices",
    "shop.register:add_up": "shop.till:total",
    "shop.till:SHELF_WIDTH": "shop.stock.shelves:WIDTH",
    "shop.helpers:sum_of": "shop.till:total",
    "shop.register:Box": "shop.till:Drawer",
    "shop.register:Box.tally": "shop.till:Drawer.count",
    "shop.register:Box.blank": "shop.till:Drawer.empty",
    "shop.register:Box.cash": "shop.till:Drawer.coins",
}


def write(folder, files):
    for name, source in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(source, encoding="utf-8")


@pytest.fixture(params=["before its package", "from its package"])
def shop(request, tmp_path, monkeypatch):
    write(tmp_path, FILES)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    if request.param == "from its package":
        import_module("shop")
    MovedFinder(TABLE).install()
    yield
    for name in [name for name in sys.modules if name.partition(".")[0] == "shop"]:
        del sys.modules[name]


@pytest.mark.parametrize(
    ("statement", "new"),
    [
        ("import shop.register; it = shop.register", "shop.till"),
        ("import shop.register as it", "shop.till"),
        ("from shop import register as it", "shop.till"),
        ("from shop.register import total as it", "shop.till:total"),
        ("import shop.store.shelves as it", "shop.stock.shelves"),
        ("from shop.store import shelves as it", "shop.stock.shelves"),
        ("import shop.store.tags as it", "shop.stock.labels"),
        ("from shop.store import tags as it", "shop.stock.labels"),
        ("from shop.attic import boxes as it", "shop.stock.shelves"),
        ("from shop.attic.boxes import WIDTH as it", "shop.stock.shelves:WIDTH"),
        ("from shop.register import add_up as it", "shop.till:total"),
        ("from shop import till; it = till.SHELF_WIDTH", "shop.stock.shelves:WIDTH"),
        ("from shop.helpers import sum_of as it", "shop.till:total"),
    ],
)
def test_an_old_import_gives_the_new_object(shop, statement, new):
    exec(statement, names := {})
    assert names["it"] is resolve_name(new)


def test_a_module_is_loaded_once_and_keeps_its_new_name(shop):
    till = import_module("shop.till")
    assert import_module("shop.register") is till
    assert (till.__name__, till.__spec__.name) == ("shop.till", "shop.till")


@pytest.mark.parametrize(
    "statement",
    [
        "import shop.cellar",
        "import shop.store.cellar",
        "import shop.attic.cellar",
        "import shop.till.SHELF_WIDTH",
        "from shop.register import nothing",
        "from shop.helpers import nothing",
    ],
)
def test_what_never_existed_is_still_an_import_error(shop, statement):
    with pytest.raises(ImportError):
        exec(statement, {})


def test_dotted_paths_in_settings_and_pickles(shop):
    assert import_string("shop.register.Box") is resolve_name("shop.till:Drawer")
    assert pickle.loads(b"cshop.register\nadd_up\n.")() == 3


def test_renamed_methods_and_attributes(shop):
    box = resolve_name("shop.register:Box")
    drawer = box()
    drawer.cash += 1
    assert (drawer.coins, drawer.tally(), box.tally(drawer), box.blank()) == (2, 2, 2, box)


def test_a_renamed_method_of_a_manager(monkeypatch):
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    MovedFinder({"games.models:Seat.objects.taken": "games.models:Seat.objects.filter"}).install()
    try:
        assert Seat.objects.taken == Seat.objects.filter
    finally:
        del type(Seat.objects).taken


def test_released_keywords_and_field_names_still_reach_their_successors(start):
    old = import_module("games.rules.rounds").Round(**{"play": "before"})
    assert replace(old, **{"play": "after"}).detail == "after"
    start("pictures")
    GameSession.objects.filter(**{"way": "right"}).update(**{"way": "points"})
    assert GameSession.objects.get().tab == GameSession(**{"way": "points"}).tab == "points"


def test_a_template_loads_a_library_by_its_old_name(shop):
    page = Engine(libraries=template_libraries(TABLE)).from_string("{% load money %}{{ 3|euros }}")
    assert page.render(Context()) == "3 €"


@pytest.mark.parametrize("module", ["config", "games.rules.engine", "players"])
def test_any_import_of_the_project_brings_the_hook_without_django(module):
    program = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()
    assert ("config.moved" in loaded, "django" in loaded) == (True, False)


def test_the_table_leads_straight_to_todays_names():
    finder = MovedFinder(MOVED)
    modules = [new.partition(":")[0] for new in MOVED.values()]
    assert [module for module in modules if finder.current(module) != module] == []
    assert MOVED.keys() & MOVED.values() == set()


def test_our_own_code_uses_only_new_names():
    assert old_names_in(ROOT, MOVED) == []


def test_each_way_of_using_an_old_name_is_found(tmp_path):
    table = {
        "games.old": "games.new",
        "games.live:stir": "games.live:refresh",
        "games.live:Topic.poke": "games.live:Topic.wake",
        "games.templatetags.pads": "games.templatetags.sheets",
    }
    files = {
        "config/settings.py": "MIDDLEWARE = ['games.old.Middleware']",
        "games/relative.py": "from . import old",
        "games/fine.py": "from . import live, older\nlive.refresh()",
        "games/migrations/0001_initial.py": "import games.old",
        "players/attribute.py": "from games import live as news\nnews.stir().poke()",
        "templates/page.html": "{% load i18n pads %}",
    }
    write(tmp_path, files)
    assert old_names_in(tmp_path, table) == [
        "config/settings.py uses games.old",
        "games/relative.py uses games.old",
        "players/attribute.py uses games.live.stir",
        "players/attribute.py uses poke",
        "templates/page.html uses pads",
    ]
