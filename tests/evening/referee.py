"""The invariant. The referee sees every request, and the record before and after it."""

from games.models import Move

from . import record
from .record import WorkedOut

RECORDED, REFUSED, WAITS, REPLACED = OUTCOMES = ("recorded", "refused", "waits", "replaced")
TYPED = ("score", "place", "note")
NEW = "new"  # In a place, it stands for the game or night that the answer leads to.


class LostError(AssertionError):
    pass


def require(condition, fault, *details):
    if not condition:
        raise LostError(fault, *details)


class Referee:
    def __init__(self, met):
        self.met, self.record = met, record.read()
        self.authors = {}  # by place, the entry that last changed it
        self.held, self.waiting = {}, set()  # by game and move number
        self.robbed = []  # the tabs whose entries the last request took away

    def watch(self, entry, status, onward):
        """Nothing changes unless somebody meant to change it, and had seen it."""
        require(status < 500, "The site failed", entry and entry.label)
        if entry is None:
            return self.record  # A look can ring the bell, which the next entry's check covers.
        before, only = self.record, entry.path.split("/")[2] if entry.htmx else None
        self.record = {p: v for p, v in before.items() if only and p[0] != only} | record.read(only)
        if onward:
            made = onward.split("/")[2]
            entry.meant = {(made, *p[1:]) if p[0] == NEW else p: v for p, v in entry.meant.items()}
        if entry.allows:  # Somebody may have settled them, or their author replaced them, since.
            waiting = (meant for key, meant in entry.allows.items() if key in self.waiting)
            entry.meant = {place: value for meant in waiting for place, value in meant.items()}
        self.robbed = []
        for place in sorted({*before, *self.record}):
            old, new = before.get(place), self.record.get(place)
            if old != new:
                self._check_change(entry, place, before)
                self.authors[place] = entry
        return self.record

    def _check_change(self, entry, place, before):
        old, author, saw = before.get(place), self.authors.get(place), entry.page.record
        about = entry.label, place, old, self.record.get(place)
        require(entry.outcome != RECORDED, "A repeat counted again", *about)
        if (finished := (place[0], "finished", place[1])) in before and finished not in saw:
            takes_back = finished not in self.record
            require(takes_back, "A finished round was changed from a page that had it open", *about)
        if old is None or isinstance(old, WorkedOut):
            return
        own = author is not None and author.tab is entry.tab
        # A form that comes back with what was typed may well hide what is stored.
        seen = saw.get(place) == old and (place[1] not in TYPED or entry.tab.has_shown(old))
        require(own or seen, "Replaced by somebody who had not seen it", *about)
        meant = place in entry.meant or any(place[: len(each)] == each for each in entry.replaces)
        require(meant, "Changed by an entry that was about something else", *about)
        if author and not own:
            self.met[author.topic, REPLACED] += 1
            self.robbed.append(author.tab)

    def holds(self, entry):
        return all(self.record.get(place) == value for place, value in entry.meant.items())

    def judge(self, entry, answer):
        """What has just arrived is in the record, or waits, or is refused in plain sight."""
        if entry.outcome in (RECORDED, WAITS):
            return
        about = entry.label, entry.meant, answer.url, answer.status, answer.toast or answer.messages
        sent_away = answer.all("main/p[@role='status']") and not self.holds(entry)
        refused = answer.status >= 400 if entry.htmx else sent_away or not answer.redirected
        held = Move.objects.filter(kind="hold", key=entry.sent("key")) if refused else ()
        if refused:
            require(answer.toast or answer.messages, "Refused without a message", *about)
        if held:
            entry.outcome = WAITS
            self.waiting.add(key := (str(held[0].session.uuid), held[0].number))
            self.held[key] = entry
        elif refused:
            entry.outcome = REFUSED
            kept = (
                all(map(answer.shows, entry.typed))
                if entry.typed
                else self._tap_shown(entry, answer)
            )
            require(kept or self.holds(entry), "Refused, and gone from the screen", *about)
        else:
            entry.outcome = RECORDED
            require(self.holds(entry), "Accepted, but not where its author meant it", *about)
        self.met[entry.topic, entry.outcome] += 1
        for key, earlier in self.held.items():
            same = earlier.tab is entry.tab and earlier.meant.keys() <= entry.meant.keys()
            if same and earlier is not entry and entry.outcome != REFUSED:
                self.waiting.discard(key)
        if entry.then:
            entry.then(entry, answer)

    def _tap_shown(self, entry, answer):
        """A tap has no text to keep: its control is still there, to be tapped again."""
        offered = (answer.values(control) for control in answer.controls(entry.sent("kind")))
        game = next(iter(entry.meant), [""])[0]
        return (
            not entry.htmx
            or bool(entry.allows)
            or any(
                record.meaning(game, values)[0].keys() == entry.meant.keys() for values in offered
            )
        )
