"""FIDE's Tournament Report File: TRF16, TRF26 (C.02.03, Annex A) and the pairing engines' XX and BB records."""

from typing import TYPE_CHECKING

from tournaments.formats.trf.reader import read_trf

if TYPE_CHECKING:
    from tournaments.formats.trf.writer import write_trf

__all__ = ["read_trf", "write_trf"]


def __getattr__(name: str) -> object:
    """Loads the writer on first use, so that the commands that only read start sooner."""
    if name != "write_trf":
        raise AttributeError(name)
    from tournaments.formats.trf.writer import write_trf

    return write_trf
