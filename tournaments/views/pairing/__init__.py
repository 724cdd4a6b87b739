"""The reasons for a pairing."""
