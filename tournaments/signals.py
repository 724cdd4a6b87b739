"""How actions reach the site around them without importing it."""

from django.dispatch import Signal

before_pairing = Signal()
"""A round is about to be stored. The site takes its automatic backup."""
