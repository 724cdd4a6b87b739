"""Real sites for tests and benchmarks: a data folder, the `arpad` command, and `arpad serve` on loopback."""

import os
import re
import signal
import socket
import subprocess
import sys
import uuid
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

ROOT = Path(__file__).parents[1]
PASSWORD = "a quiet tournament hall"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def empty_database(like=""):
    """The address of a new database beside DATABASE_URL's, with the tables of `like`. "" stands for SQLite."""
    url = os.environ.get("DATABASE_URL")
    if not url:
        yield ""
        return
    import psycopg

    name = f"arpad_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE {urlsplit(like).path[1:] or 'template1'}")
        try:
            yield urlsplit(url)._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Site:
    def __init__(self, folder, database_url="", program=ROOT / "manage.py", **variables):
        self.folder, self.program = Path(folder), program
        self.variables = os.environ | {
            "DJANGO_SETTINGS_MODULE": "tournaments.site.settings",
            "ARPAD_DATA_DIR": str(folder),
            "DATABASE_URL": database_url,
            "PYTHONDONTWRITEBYTECODE": "",  # or each process would compile the whole project again
            **variables,
        }

    def run(self, *arguments, status=0):
        command = [sys.executable, self.program, *map(str, arguments)]
        done = subprocess.run(command, env=self.variables, capture_output=True, encoding="utf-8", timeout=120)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def call(self, function, *arguments):
        """Runs a module-level function in a process of this site, and gives what it printed."""
        code = f"from {function.__module__} import {function.__name__} as f; f(*{arguments!r})"
        return self.run("shell", "--no-imports", "-c", code).stdout

    @contextmanager
    def serving(self, *options, port=None):
        port = port or free_port()
        command = [sys.executable, self.program, "serve", "--port", str(port), *options]
        with subprocess.Popen(
            command, env=self.variables, stdout=subprocess.PIPE, encoding="utf-8", start_new_session=True
        ) as process:
            server = Server(process, port)
            try:
                assert "Arpad is at" in process.stdout.readline()
                yield server
            finally:
                server.kill()


class Server(NamedTuple):
    process: subprocess.Popen
    port: int

    def set_up_path(self):
        return next(found[0] for line in self.process.stdout if (found := re.search(r"/set-up/\S+", line)))

    def kill(self):
        """Ends the server and its workers at once, with no chance to tidy up."""
        if sys.platform == "win32":
            self.process.kill()
        elif self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


class Answer(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def text(self):
        return self.body.decode()


class Visitor:
    """A browser's cookies and forms, without the browser. It follows no redirect."""

    def __init__(self, port, cookies=()):
        self.port, self.cookies = port, dict(cookies)

    def send(self, method, path, body=None, **headers):
        if method == "POST":
            headers["X_CSRFToken"] = self.cookies.setdefault("csrftoken", "c" * 32)
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
            response = connection.getresponse()
            answer = Answer(response.status, response.headers, response.read())
        finally:
            connection.close()
        for line in answer.headers.get_all("Set-Cookie", ()):
            self.cookies.update((name, cookie.value) for name, cookie in SimpleCookie(line).items())
        return answer

    def get(self, path, **headers):
        return self.send("GET", path, **headers)

    def post(self, path, form=(), **headers):
        body = urlencode(form, doseq=True)
        return self.send("POST", path, body, Content_Type="application/x-www-form-urlencoded", **headers)

    def upload(self, path, field, name, content):
        head = f'--part\r\nContent-Disposition: form-data; name="{field}"; filename="{name}"\r\n\r\n'
        body = head.encode() + content + b"\r\n--part--\r\n"
        return self.send("POST", path, body, Content_Type="multipart/form-data; boundary=part")

    def enter(self, path="/sign-in/", name="olga"):
        """Signs in, or uses a link that makes an account."""
        answer = self.post(path, {"username": name, "password": PASSWORD})
        assert answer.status == 302, answer.text
        return self
