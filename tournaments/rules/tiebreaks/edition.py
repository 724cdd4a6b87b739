"""The editions of FIDE's tie-break regulations (C.07) that Arpad can rank by."""

from datetime import date
from enum import StrEnum

from players.shared.messages import Message


class Edition(StrEnum):
    AUGUST_2024 = "2024"
    MARCH_2026 = "2026"

    @classmethod
    def on(cls, start: date | None) -> "Edition":
        """A tournament keeps the edition that was in force when it started."""
        return cls.AUGUST_2024 if start and start < date(2026, 3, 1) else cls.MARCH_2026

    @property
    def label(self) -> Message:
        return {Edition.AUGUST_2024: Message("August 2024"), Edition.MARCH_2026: Message("March 2026")}[self]
