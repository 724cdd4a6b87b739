"""Who plays: entries, check-in, byes and entry lists."""
