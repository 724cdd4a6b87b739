"""Checkpoints that cannot meet the WAL-reset fault (sqlite.org/wal.html).

A checkpoint copies the write-ahead log into the database. Before SQLite 3.51.3, it could miss that another connection
was starting the log afresh at that moment, and committed changes were then lost. Python uses the system's SQLite, which
is often older. So SQLite's own checkpoints are off, and ours run while the write lock is held and no one can commit.
The checkpoint on closing the last connection is safe, since there is no other connection by then.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base

LOG_LIMIT = 4 * 2**20  # in bytes; SQLite's own limit is 1,000 pages of 4 kB


class Cursor(base.SQLiteCursorWrapper):
    def convert_query(self, query: str, *, param_names: Any = None) -> str:
        """Django's regular expression is slow on a long query, and only one with an escaped % needs it."""
        if param_names is None and "%%" not in query:
            return query.replace("%s", "?")
        return super().convert_query(query, param_names=param_names)


class DatabaseWrapper(base.DatabaseWrapper):
    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=Cursor)

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        connection: sqlite3.Connection = super().get_new_connection(conn_params)
        connection.execute("PRAGMA wal_autocheckpoint=0")
        # A log that starts afresh is cut back to this size, so a larger file shows that a checkpoint is due.
        connection.execute(f"PRAGMA journal_size_limit={LOG_LIMIT}")
        return connection

    def commit(self) -> None:
        super().commit()
        # The change is saved by now. If another writer has the lock or the disk fails, the next commit tries again.
        with suppress(OSError, sqlite3.OperationalError):
            if Path(f"{self.settings_dict['NAME']}-wal").stat().st_size > LOG_LIMIT:
                self._checkpoint()

    def _checkpoint(self) -> None:
        """A connection cannot checkpoint inside its own transaction, so a second one holds the write lock."""
        with closing(sqlite3.connect(self.settings_dict["NAME"], timeout=0, isolation_level=None)) as guard:
            guard.execute("BEGIN IMMEDIATE")
            self.connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
