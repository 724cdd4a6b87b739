"""The forms on a page, as a browser would send them."""

from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import urlencode


class Form(NamedTuple):
    method: str
    action: str
    values: list  # of (name, value), untouched
    buttons: list  # of (name, value)


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.open, self.control = [], False, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value = given.get("name"), given.get("value") or ""
        if tag == "form":
            self.forms.append(Form(given.get("method", "get"), given.get("action", ""), [], []))
            self.open = True
        elif not self.open:
            return
        elif tag == "button" and name:
            self.forms[-1].buttons.append((name, value))
        elif tag == "input" and name and given.get("type") != "file":
            if "checked" in given or given.get("type") not in ("checkbox", "radio"):
                self.forms[-1].values.append((name, given.get("value", "on" if "checked" in given else "")))
        elif tag in ("select", "textarea") and name:
            self.control = tag
            self.forms[-1].values.append((name, None if tag == "select" else ""))
        elif tag == "option" and self.control:
            select, chosen = self.forms[-1].values[-1]
            self.forms[-1].values[-1] = (select, value if chosen is None or "selected" in given else chosen)

    def handle_data(self, text):
        if self.control == "textarea":
            self.forms[-1].values[-1] = (self.forms[-1].values[-1][0], text.removeprefix("\n"))

    def handle_endtag(self, tag):
        self.open &= tag != "form"
        if tag == self.control:
            self.control = None


def forms_in(html):
    reader = _Reader()
    reader.feed(html)
    return reader.forms


def filled(page, having, **typed):
    """What a browser would send for the page's form that has this field or button."""
    form = next(form for form in forms_in(page.text) if having in dict(form.values + form.buttons))
    return dict(form.values) | typed


def agree(client, question):
    """Agrees on the page that asks for a confirmation."""
    form = next(form for form in forms_in(question.text) if "confirmed" in dict(form.buttons))
    sent = urlencode([*form.values, *form.buttons])
    return client.post(question.request["PATH_INFO"], sent, content_type="application/x-www-form-urlencoded")
