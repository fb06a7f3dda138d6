"""A browser tab. It knows only its HTML, and queues entries as outbox.js does."""

import json
from dataclasses import dataclass, field
from urllib.parse import urljoin
from uuid import uuid4

from .pages import Page


@dataclass(eq=False)
class Entry:
    """What was sent, and what its author meant by it. A place is a key of the record."""

    label: str
    meant: dict = field(default_factory=dict)  # by place; None means that it is emptied
    replaces: list = field(default_factory=list)  # other places that it is about, by their start
    typed: list = field(default_factory=list)
    topic: str = ""
    allows: dict = field(default_factory=dict)  # what each waiting entry that it allows meant
    then: object = None  # a further check, given the entry and its answer
    outcome: str = ""
    # These are filled in when it is tapped.
    tab: "Tab" = None
    page: Page = None
    path: str = ""
    values: dict = None
    htmx: bool = False

    def sent(self, name):
        return self.values.get(name, [""])[-1]


class Tab:
    def __init__(self, name, role, client, referee):
        self.name, self.role, self.client, self.referee = name, role, client, referee
        self.page, self.id, self.history, self.queue = None, "", [], []

    def request(self, url, values=None, *, htmx=False, entry=None):
        """The page that it ends on, after any redirects."""
        send = self.client.get if values is None else self.client.post
        response = send(url, values, headers={"HX-Request": "true"} if htmx else {})
        onward = response.headers.get("HX-Redirect") or response.headers.get("Location")
        record = self.referee.watch(entry, response.status_code, onward)
        if onward:
            page = self.request(urljoin(url, onward))
            page.redirected = True
            return page
        page = Page(url, response.content.decode(), record)
        page.status, page.redirected, page.fragment = response.status_code, False, htmx
        page.toast = json.loads(response.headers.get("HX-Trigger", "{}")).get("refused")
        return page

    def show(self, page):
        if not page.fragment:
            self.history.append((self.page, self.id))
            self.id = uuid4().hex
        self.page = page
        return page

    def open(self, url):
        return self.show(self.request(urljoin(self.page.url if self.page else "", url)))

    def back(self):
        """The browser brings the page back as it was left, with what was typed in it."""
        self.page, self.id = self.history.pop()

    def has_shown(self, text):
        return any(page and text in page.html for page in (self.page, *dict(self.history)))

    def refresh(self):
        self.deliver()
        url = self.page.attribute("data-url")
        return self.show(self.request(url, htmx=True)) if url else self.open(self.page.url)

    def tap(self, control, entry, **pressed):
        entry.tab, entry.page = self, self.page
        entry.htmx = "hx-post" in control.attrib
        entry.path = urljoin(self.page.url, control.get("hx-post") or control.get("action", ""))
        entry.values = self.page.values(control) | {name: [v] for name, v in pressed.items()}
        if entry.htmx:
            seen = self.page.attribute("data-version")
            entry.values |= {"key": [uuid4().hex], "page": [self.id], "seen": [seen]}
        self.queue.append(entry)
        return entry

    def deliver(self, *, lose_answer=False):
        """An entry whose answer is lost stays in the queue, and is sent again."""
        while self.queue:
            entry = self.queue[0]
            answer = self.request(entry.path, entry.values, htmx=entry.htmx, entry=entry)
            self.referee.judge(entry, answer)
            if lose_answer:
                return
            self.queue.pop(0)
            here = entry.path.split("?")[0].startswith(self.page.url.split("?")[0])
            if not entry.htmx or (here and not self.queue):
                self.show(answer)
