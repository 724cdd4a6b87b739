"""Invented tournaments, paired by Arpad's own engines. The same seed and settings give the same tournament."""
