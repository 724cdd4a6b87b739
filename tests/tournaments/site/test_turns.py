import asyncio

import pytest

from tournaments.site.server import turns
from tournaments.site.server.answers import TurnedAway
from tournaments.site.server.turns import Turns


class Lane:
    """Its requests take their time on a clock of its own."""

    def __init__(self):
        self.now, self.served = 0, []
        self.turns = Turns(lambda: self.now)

    async def serve(self, kind, takes):
        async with self.turns.take(kind):
            self.served.append(kind)
            await asyncio.sleep(0)
            self.now += takes


def test_quick_requests_do_not_each_wait_for_a_slow_one():
    async def crowd():
        lane = Lane()
        await lane.serve("P", 1000)
        await lane.serve("P", 0)  # The cards must not be owed that time.
        await asyncio.gather(*(lane.serve("P", 4) for _ in range(50)), *(lane.serve("c", 1) for _ in range(50)))
        return "".join(lane.served[2:17])

    assert asyncio.run(crowd()) == "PccccPccccPcccc"


@pytest.mark.parametrize("just_as_its_turn_comes", [False, True])
def test_a_request_that_is_given_up_holds_up_no_other(just_as_its_turn_comes):
    async def crowd():
        lane = Lane()
        async with lane.turns.take("first"):
            leaver, stayer = (asyncio.create_task(lane.serve(kind, 1)) for kind in ("leaver", "stayer"))
            await asyncio.sleep(0)
            if not just_as_its_turn_comes:
                leaver.cancel()
        leaver.cancel()
        await asyncio.wait_for(stayer, 10)
        return lane.served

    assert asyncio.run(crowd()) == ["stayer"]


def test_a_request_that_has_waited_too_long_is_turned_away(monkeypatch):
    async def crowd():
        lane = Lane()
        async with lane.turns.take("first"):
            with pytest.raises(TurnedAway):
                await lane.serve("late", 1)
        await lane.serve("next", 1)
        return lane.served

    monkeypatch.setattr(turns, "LONGEST_WAIT", 0.01)
    assert asyncio.run(crowd()) == ["next"]
