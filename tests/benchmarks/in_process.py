"""A new site inside the benchmark's own process, for timing through Django's test client."""

import os
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import django

from tests.sites import Site


@contextmanager
def own_site():
    with TemporaryDirectory() as folder:
        site = Site(folder)
        site.run("migrate")
        site.run("collectstatic", "--noinput")
        os.environ.update(site.variables)
        django.setup()
        yield site
