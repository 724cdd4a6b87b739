from hypothesis import given, settings
from hypothesis import strategies as st

from tournaments.models.revisions import Revisions
from tournaments.site.server.freshness import TournamentFreshness

EVENTS = st.tuples(st.sampled_from([0.001, 0.01, 0.3, 1.9]), st.sampled_from(["views", "result", "other change"]))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(EVENTS, min_size=10, max_size=40))
def test_only_results_are_ever_missing_and_for_under_two_seconds(events):
    freshness, now, changed_at, urgent = TournamentFreshness(), 100.0, [0.0], 0
    for pause, event in events:
        now += pause
        if event != "views":
            changed_at.append(now)
        latest = len(changed_at) - 1
        urgent = latest if event == "other change" else urgent
        for _ in range(10):
            freshness.note(Revisions(1, latest, urgent), now)
        assert urgent <= freshness.oldest <= latest
        assert all(now - missing < 2 for missing in changed_at[freshness.oldest + 1 :])


def test_a_quiet_tournament_never_lags():
    freshness = TournamentFreshness()
    for revision in range(1, 100):
        freshness.note(Revisions(1, revision, 0), revision / 10)
        assert freshness.oldest == revision
