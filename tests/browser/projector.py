"""What the tests of the projector share, in every browser."""

from itertools import cycle

from tests.factories import store
from tests.generator import generate
from tests.playing import start

NAMES = (
    *("Sørensen, Åse", "van der Westhuizen, Johannes", "Rodríguez García, María José", "Li, Bo", "Berg, Anna"),
    *("Papadopoulos, Konstantinos", "Schmidt, Michael", "Nakamura, Yuki", "Kowalczyk, Agnieszka", "Okafor, Chidi"),
    "Wolfeschlegelsteinhausen, Hubert Blaine",
)
# The entries whose row lies wholly within the sheet, with no text cut off.
ROWS_IN_VIEW = """[...document.querySelectorAll("section:not([hidden]) tbody tr")]
    .filter((row) => {
        const box = row.getBoundingClientRect(), sheet = row.closest(".sheet").getBoundingClientRect();
        return box.left >= 0 && box.right <= innerWidth && box.bottom <= Math.min(sheet.bottom, innerHeight)
            && [...row.cells].every((cell) => cell.scrollWidth <= cell.clientWidth + 1);
    })
    .map((row) => Number(row.dataset.entry))"""


def crowded_hall(organiser, size=90):
    """Round 3 has just been published, for players with names as long as real ones."""
    table = generate(3, size, 5, played=2)
    players = {number: each._replace(name=name) for (number, each), name in zip(table.players.items(), cycle(NAMES))}
    tournament = store(table._replace(players=players), organiser, slug="hall")
    start(tournament, 3)
    return tournament
