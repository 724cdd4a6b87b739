"""An event whose last round is being played. It is stored from inside the site's own process."""


def store_event(players):
    """Prints what a benchmark needs to know: the last round's boards, and the players' ids in the registry."""
    import json

    from django.contrib.auth.models import User

    from tests.factories import store_tournament
    from tests.generator import generate
    from tests.sites import PASSWORD
    from tournaments.actions import rounds

    user = User.objects.filter(username="olga").first() or User.objects.create_superuser("olga", password=PASSWORD)
    table = generate(players, players, 9, played=8)._replace(tiebreaks=("BH/C1", "BH", "SB", "DE", "WIN"))
    tournament = store_tournament(table, user, name=f"Open {players}", rated_on="own")
    rounds.pair(tournament, user, 9, confirmed=True)
    rounds.publish(tournament, user, 9, confirmed=True)
    games = tournament.rounds.get(number=9).games.listed()
    boards = [{"board": game.table, "game": game.id, "seen": game.stamp} for game in games]
    people = list(tournament.entries.values_list("player", flat=True))
    print(json.dumps({"path": tournament.get_absolute_url(), "boards": boards, "people": people}))
