"""What the hall sees: pairings, a player's board, the projector and sign-ups."""
