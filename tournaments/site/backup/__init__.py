"""Backing up and restoring the whole site, while it runs, on either database.

A backup is a ZIP archive that holds one SQLite database, whichever database the site uses. So an old backup is brought
up to date by the ordinary migrations, and the archive's checksum shows any damage.
"""
