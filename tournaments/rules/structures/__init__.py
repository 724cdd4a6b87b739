"""How an event runs: its rounds, its field, its byes and its tie-breaks."""
