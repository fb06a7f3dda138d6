"""The HTML that a device holds. Typing and ticking change it, as they do in a browser."""

import json
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement

VOID = {"br", "hr", "img", "input", "link", "meta"}


class Page(HTMLParser):
    def __init__(self, url, html, record):
        super().__init__()
        self.url, self.record = url, record  # The record is as it stood when this was rendered.
        self.html, self.root = html, Element("document")
        self._open = [self.root]
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        element = SubElement(self._open[-1], tag, {name: v or "" for name, v in attributes})
        if tag not in VOID:
            self._open.append(element)

    def handle_endtag(self, tag):
        if tag == self._open[-1].tag:
            self._open.pop()

    def handle_data(self, data):
        if not data.isspace():
            SubElement(self._open[-1], "text").text = data

    def all(self, path):
        return self.root.findall(f".//{path}")

    def attribute(self, name):
        return next((each.get(name) for each in self.all(f"*[@{name}]")), None)

    def links(self, part):
        return [link.get("href") for link in self.all("a[@href]") if part in link.get("href")]

    def form(self, field):
        return next((f for f in self.all("form") if fields(f, field)), None)

    def controls(self, *kinds):
        enabled = (each for each in self.all("*[@hx-post]") if "disabled" not in each.attrib)
        return [each for each in enabled if fixed(each).get("kind") in kinds]

    def values(self, control):
        """What a control sends, as outbox.js gathers it."""
        included = self.all(f"form[@id='{control.get('hx-include', '#')[1:]}']")
        values = {}
        for field in (field for form in (control, *included) for field in fields(form)):
            if (value := value_of(field)) is not None:
                values.setdefault(field.get("name"), []).append(value)
        return values | {name: [value] for name, value in fixed(control).items()}

    @property
    def messages(self):
        marks = ((each, each.get("class", "").split()) for each in self.all("*[@class]"))
        return {text(each) for each, classes in marks if {"notice", "refusal"} & set(classes)}

    def shows(self, typed):
        return typed in text(self.root) or typed in map(value_of, fields(self.root))


def text(element):
    return " ".join(" ".join(element.itertext()).split())


def fixed(control):
    values = json.loads(control.get("hx-vals", "{}")).items()
    return {name: v if isinstance(v, str) else json.dumps(v) for name, v in values}


def fields(form, ending=""):
    named = form.iterfind(".//*[@name]")
    inputs = (each for each in named if each.tag in ("input", "select", "textarea"))
    return [each for each in inputs if each.get("name").endswith(ending)]


def value_of(field):
    if field.get("type") in ("checkbox", "radio"):
        return field.get("value", "on") if "checked" in field.attrib else None
    if "value" in field.attrib or field.tag == "input":
        return field.get("value", "")
    if field.tag == "select":
        return (field.findall(".//option[@selected]") or field.findall(".//option"))[0].get("value")
    return text(field)


def tick(field, on=True):
    field.attrib.pop("checked", None)
    field.attrib.update({"checked": ""} if on else {})
