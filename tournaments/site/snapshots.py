from tournaments.signals import before_pairing


def take_automatic_backup(occasion: str) -> None:
    before_pairing.send(None)
