"""A tournament as a whole: creating it, its desk, settings, sections and printed sheets."""
