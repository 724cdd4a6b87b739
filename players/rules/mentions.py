"""Finding a person's name in free text, whatever its order, letter case and accents."""

import re
from collections.abc import Iterable, Iterator

from players.rules.names import words

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]{2,})*")  # O'Neil is one word, and the 's of Berg's is none of the name
_BETWEEN_WORDS_OF_A_NAME = re.compile(r"[\s,.-]+")
_SHORTEST_STEM = 4


class Mentions:
    """Looks for any of the spellings that one person's name has had."""

    def __init__(self, spellings: Iterable[str]) -> None:
        self.spellings = sorted(set(filter(None, spellings)), key=len, reverse=True)
        self.names = [set(found) for spelling in self.spellings if (found := words(spelling))]
        self.words = {word for name in self.names for word in name}

    def whole_in(self, text: str) -> bool:
        return self.replace_whole(text, "") != text

    def part_in(self, text: str) -> bool:
        return self.replace_parts(text, "") != text

    def replace_whole(self, text: str, replacement: str) -> str:
        """Replaces "Anna Berg" and "BERG, Anna", but not "Anna" alone."""
        for run in reversed(list(self._runs(text))):
            found = set(words(" ".join(match[0] for match in run)))
            if any(name <= found for name in self.names):
                text = text[: run[0].start()] + replacement + text[run[-1].end() :]
        # Some scripts put no spaces around a name.
        for spelling in self.spellings:
            exact = rf"(?<![A-Za-z0-9]){re.escape(spelling)}(?![A-Za-z0-9])"
            text = re.sub(exact, lambda _match: replacement, text)
        return text

    def replace_parts(self, text: str, replacement: str) -> str:
        """Replaces every word that may be part of the name, also with an ending, as in "Bergs" or "Nováka"."""
        return _WORD.sub(lambda match: replacement if self._may_be_part(match[0]) else match[0], text)

    def _may_be_part(self, typed: str) -> bool:
        return any(
            word.startswith(known) if len(known) >= _SHORTEST_STEM else word == known
            for word in words(typed)
            for known in self.words
            if len(known) > 1
        )

    def _runs(self, text: str) -> Iterator[list[re.Match[str]]]:
        """Each stretch of neighbouring words that all belong to the name."""
        run: list[re.Match[str]] = []
        for match in _WORD.finditer(text):
            if not self.words.issuperset(words(match[0]) or [""]):
                continue
            if run and not _BETWEEN_WORDS_OF_A_NAME.fullmatch(text, run[-1].end(), match.start()):
                yield run
                run = []
            run.append(match)
        if run:
            yield run
