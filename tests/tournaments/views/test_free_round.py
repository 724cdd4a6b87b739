from django.urls import reverse

from tests.playing import entry, opened, play


def test_the_working_calls_a_round_robins_free_round_by_its_name(client, organiser):
    tournament = opened(organiser, 3, system="round-robin")
    play(tournament, 1)
    page = client.get(reverse("player-card", args=[tournament.slug, entry(tournament, "Abel").pk])).text
    assert page.count("Free this round") > 1
    assert "Did not play" not in page
