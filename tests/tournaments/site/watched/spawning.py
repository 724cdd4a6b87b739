"""The `arpad` command, starting its processes as on Windows and macOS."""

import multiprocessing

from tournaments.site.cli import main

if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    main()
