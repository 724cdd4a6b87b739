#!/usr/bin/env python
"""The same as the `arpad` command."""

from tournaments.site.cli import main

if __name__ == "__main__":
    main()
