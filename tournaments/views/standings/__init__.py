"""Standings, crosstable, players' cards, statistics, prizes and norms."""
