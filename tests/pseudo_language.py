"""A language in which every marked text has full-width letters, so that any plain word on a page was never marked."""

import re
from contextlib import contextmanager
from html.parser import HTMLParser
from string import ascii_letters
from unittest.mock import patch

from django.utils.translation import trans_real

from players.shared.languages import LANGUAGES

PSEUDO = "de"  # It borrows German's place, and so has a decimal comma.
FULL_WIDTH = {ord(letter): ord(letter) + 0xFEE0 for letter in ascii_letters}
NOT_WORDS = re.compile(r"(%\(\w+\)[-+0-9.]*[a-z]|%[%sd]|\{\w*\}|<[^<>]*>|&\w+;)")
READ_ATTRIBUTES = ("title", "alt", "placeholder", "aria-label", "aria-description", "label", "hx-confirm")
FOR_SCRIPTS = ("data-only-if", "data-words", "data-filter")
LIKE_WORDS = re.compile("^[A-Z][a-z]+$|[a-z] [a-z]")
NOT_TRANSLATED = ("script", "code", "kbd", "pre", "textarea")
# Addresses, names of files, the scripts' placeholders, and the logins of every_page.py.
NO_LANGUAGE = re.compile(r"\S*(://|@|/\w[\w-]*/)\S*|\S+\.(trf|pgn|csv|xlsx|zip|arpad)\b|\{\w+\}|Login\w+|testserver")
TIME_ZONE = re.compile(r"[A-Z]\w+/[A-Z][\w /'-]+")
PROPER_NAMES = {
    *("Arpad", "Elo", "Excel", "Mac", "Roman"),
    *("Anna", "Berg", "Carl", "Dahl", "Chidi", "Okafor"),  # the examples in empty fields
    *(language.name for language in LANGUAGES.values()),
}
WORD = re.compile("[A-Za-zçñš]*[a-z]{2}[A-Za-zçñš]*")


def pseudo(text):
    parts = NOT_WORDS.split(text.rpartition("\x04")[2])  # gettext puts a context before this character.
    return "".join(part if index % 2 else part.translate(FULL_WIDTH) for index, part in enumerate(parts))


@contextmanager
def pseudo_language():
    """Meanwhile, whoever asks for PSEUDO gets it."""
    catalogue = trans_real.translation(PSEUDO)
    with (
        patch.object(catalogue, "gettext", pseudo),
        patch.object(catalogue, "ngettext", lambda one, many, count: pseudo(one if count == 1 else many)),
    ):
        yield


class Reader(HTMLParser):
    """Gathers the texts that a person may see or hear, and numbers that were localised where a program reads them."""

    def __init__(self, html):
        super().__init__()
        self.texts, self.commas, self.skipping, self.depth = [], [], None, 0
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = {name: value or "" for name, value in attributes}
        if not self.skipping and (tag in NOT_TRANSLATED or (tag != "html" and "lang" in given)):
            self.skipping = tag
        self.depth += tag == self.skipping
        for name, value in given.items():
            for_script = name.startswith("data-") and name not in FOR_SCRIPTS and LIKE_WORDS.search(value)
            if name in READ_ATTRIBUTES or for_script or (name == "content" and "description" in str(given)):
                self.texts.append(value)
            elif re.fullmatch(r"-?\d+,\d+%?", value) and (name != "value" or given.get("type") != "text"):
                self.commas.append(f"<{tag} {name}={value}>")

    def handle_endtag(self, tag):
        self.depth -= tag == self.skipping
        self.skipping = self.skipping if self.depth else None

    def handle_data(self, data):
        if not self.skipping:
            self.texts.append(data)


def unmarked(answer, typed=()):
    """The page's texts that hold an English word, apart from what users have `typed`."""
    if not answer.get("Content-Type", "").startswith("text/html"):
        return []
    reader = Reader(answer.text)
    return reader.commas + [
        " ".join(text.split())[:200]
        for text in reader.texts
        if not TIME_ZONE.fullmatch(text.strip())
        and set(WORD.findall(NO_LANGUAGE.sub("", text))) - PROPER_NAMES - set(typed)
    ]
