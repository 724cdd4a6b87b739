"""Accounts, signing in and backups."""
