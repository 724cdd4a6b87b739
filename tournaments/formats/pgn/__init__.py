"""Portable Game Notation, as far as its tags go: moves are neither read nor written."""
