"""What people do on a sheet. Each act taps real controls of the page that its tab holds."""

from games.models import GameSession

from .devices import Entry
from .pages import fields, fixed, tick, value_of
from .record import MEANINGS, meaning
from .referee import RECORDED, require

ANSWERS = (*MEANINGS, "points", "challenge")
SLIP = "77"  # Nobody can score so much.
PHONE_TABS = ("guesses", "phones")
PACE = ("ready", "lock", "unlock", "done", "pause", "resume")


def game_of(page):
    return page.url.split("/")[2]


def press(tab, control, typed=(), **pressed):
    game = game_of(tab.page)
    entry = tab.tap(control, Entry("", typed=typed), **pressed)
    kind = entry.sent("kind")
    said = (f"{n}={'+'.join(v)}" for n, v in entry.values.items() if n not in ("key", "page"))
    entry.label = f"{tab.name} taps {' '.join(each for each in said if each[-1] != '=')}"
    if kind:
        entry.meant, entry.replaces = meaning(game, entry.values)
    rules = GameSession.objects.values_list("game__rules", flat=True).get(uuid=game)
    entry.topic = f"{rules}, {tab.role}" if entry.meant and kind != "points" else kind
    if kind == "close":
        entry.then = _no_vote_was_open
    return entry


def answer(tab, control, dice):
    """Type, tick or tap something that the control does not hold yet."""
    inputs, typed, pressed = fields(control), [], {}
    choices = [each for each in inputs if each.get("type") in ("radio", "checkbox")]
    if choices and choices[0].get("type") == "radio":
        chosen = dice.choice([each for each in choices if value_of(each) is None])
        for each in choices:
            tick(each, each is chosen)
    elif choices:
        chosen = dice.choice(choices)
        tick(chosen, value_of(chosen) is None)
    elif fixed(control)["kind"] == "points":
        for each in [each for each in inputs if value_of(each) in ("", SLIP)] or [
            dice.choice(inputs)
        ]:
            each.set("value", SLIP if dice.random() < 0.05 else str(dice.randrange(3)))
        typed = [value_of(each) for each in inputs]
    elif inputs:
        typed = [str(dice.randrange(1000, 10000))]
        dice.choice(inputs).set("value", typed[0])
    elif keys := control.findall("button[@name]"):
        key = dice.choice(keys)
        pressed = {key.get("name"): key.get("value")}
    return press(tab, control, typed, **pressed)


def play(tab, dice):
    answers = [each for each in tab.page.controls(*ANSWERS) if each.get("id") != "finish"]
    # Pictomania's guesses and its "Done" are final, even while they are on their way.
    sent = [each.values for each in tab.queue]
    if any(values.get("kind") == ["done"] for values in sent):
        return None
    guessed = [values.get("drawer") for values in sent if "number" in values]
    answers = [each for each in answers if [fixed(each).get("drawer", "")] not in guessed]
    pace = tab.page.controls(*PACE)
    controls = pace if pace and (not answers or dice.random() < 0.15) else answers
    return answer(tab, dice.choice(controls), dice) if controls else None


def next_step(tab, dice):
    """The scorekeeper's next tap towards the end of the round."""
    page = tab.page
    for control in page.controls("close", "points"):
        if "anyway" in fixed(control):
            return press(tab, control)
    for control in page.controls("points"):
        if any(value_of(each) in ("", SLIP) for each in fields(control)):
            return answer(tab, control, dice)
    for control in page.controls("count", "name_photo", "name_number"):
        if fields(control) and not any(map(value_of, fields(control))):
            return answer(tab, control, dice)
    for name in ("finish", "end-turn", "reveal", "skip", "hurry", "run"):
        for control in page.all(f"button[@id='{name}'][@hx-post]"):
            return press(tab, control)
    return next((press(tab, control) for control in page.controls("reveal")), None)


def _no_vote_was_open(entry, answer):
    at = (game_of(entry.page), entry.sent("round"), "open vote")
    still_open = [place for place in answer.record if place[:3] == at]
    finished_it = entry.tab.referee.authors.get((at[0], "finished", at[1])) is entry
    silently = finished_it and not entry.sent("anyway")
    require(not (still_open and silently), "An open vote scored nothing", entry.label, still_open)


def switch_way(tab, dice, wanted=None):
    ways = [each for each in tab.page.all("nav/button") if "aria-current" not in each.attrib]
    if ways := [each for each in ways if not wanted or fixed(each)["way"] in wanted]:
        entry = press(tab, dice.choice(ways))
        entry.replaces = [(game_of(tab.page), index, "points") for index in "01"]
        return entry
    return None


def undo(tab, dice):
    for control in tab.page.controls("undo"):
        entry, game = press(tab, control), game_of(tab.page)
        correcting = "round=" in entry.path
        entry.replaces = [(game, entry.sent("round")) if correcting else (game,)]
        entry.then = _both_were_told
        return entry
    return None


def _both_were_told(entry, answer):
    for tab in {tab for tab in entry.tab.referee.robbed if tab.role == "phone"}:
        theirs = tab.request(f"/games/{game_of(entry.page)}/")
        told = answer.messages - entry.page.messages and theirs.messages
        require(told, "A guest's entry was undone without a word", entry.label, tab.name)


def offered(page, kind):
    """The controls that allow or decline waiting entries, each with its entries' keys."""
    for control in page.controls(kind):
        numbers = fixed(control)["entries"].split(",")
        yield control, [(game_of(page), int(number)) for number in numbers]


def decide(tab, dice):
    kind, referee = dice.choice(["allow", "allow", "allow", "decline"]), tab.referee
    if not (choices := list(offered(tab.page, kind))):
        return None
    control, keys = dice.choice(choices)
    entry = press(tab, control)
    entry.topic = kind
    for key in keys if kind == "allow" else ():
        values = referee.held[key].values | {"round": entry.values["round"]}
        entry.allows[key], replaces = meaning(key[0], values)
        entry.replaces += replaces

    def then(entry, answer):
        if entry.outcome == RECORDED:
            referee.waiting -= set(keys)

    entry.then = then
    return entry
