"""Accounts, the links that make them, and signing in."""
