"""The built site, served under a sub-path, and pages that fail their test on any console error."""

import os
import re
import shutil
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from book.tools import browser as tools
from book.tools.chapters import ROOT

SITE = Path(os.environ.get("GAMEMATH_SITE", ROOT / "_build/html"))
OUTSIDE = re.compile(r"^https?://(?!127\.0\.0\.1[:/])")
PATIENCE = 90_000  # milliseconds, for every wait: a test asks what happens, and never how soon
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def built():
    if not (SITE / "index.html").exists():
        pytest.skip("The site is not built. Run: make book")
    return SITE


@pytest.fixture(scope="session")
def site(built, tmp_path_factory):
    top = tmp_path_factory.mktemp("host")
    (top / "under").mkdir()
    (top / "under/a-path").symlink_to(built)
    with tools.serving(top) as address:
        yield f"{address}/under/a-path"


class Host:
    """The plainest host: it knows the types of pages, styles and scripts, and of nothing else."""

    def __init__(self, folder):
        self.folder, self.asked, self.missing, self.cut = folder, [], None, False
        self.held, self.let_go = None, threading.Event()

    @contextmanager
    def holding(self, name):
        self.held = name
        yield
        self.let_go.set()


class PlainHandler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        known = {".html": "text/html", ".css": "text/css", ".js": "application/javascript"}
        return known.get(Path(path).suffix, "application/octet-stream")

    def do_GET(self):
        host = self.server.host
        host.asked.append(self.path)
        if host.held and host.held in self.path:
            host.let_go.wait(60)
        with suppress(ConnectionError):
            if host.missing and host.missing in self.path:
                self.send_error(404)
            elif not host.cut:
                super().do_GET()

    def do_HEAD(self):
        if not self.server.host.cut:
            super().do_HEAD()

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def host(built, tmp_path, visit):
    """A copy of the site that a test may change, on a host that it may break."""
    host = Host(shutil.copytree(built, tmp_path / "host/under/a-path"))
    handler = partial(PlainHandler, directory=tmp_path / "host")
    ThreadingHTTPServer.request_queue_size = 128
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.host, host.book = host, f"http://127.0.0.1:{server.server_port}/under/a-path"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield host
        visit.close()  # or a page that is still loading would find the host gone
        server.shutdown()


@pytest.fixture(scope="session")
def browser():
    with tools.chromium(light=True) as running:
        yield running


class Visitor:
    """Opens pages, blocks whatever would leave this computer, and notes what went wrong."""

    def __init__(self, browser):
        self.browser, self.problems, self.contexts = browser, [], []

    def __call__(self, width=1280, **options):
        context = self.browser.new_context(viewport={"width": width, "height": 800}, **options)
        context.set_default_timeout(PATIENCE)
        context.route(OUTSIDE, self._refuse)
        self.contexts.append(context)
        page = context.new_page()
        page.on("console", self._hear)
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        return page

    def _hear(self, message):
        if message.type == "error":
            self.problems.append(f"{message.text} ({message.location['url']})")

    def _refuse(self, route):
        self.problems.append(f"An outside request: {route.request.url}")
        route.abort()

    def close(self):
        while self.contexts:
            self.contexts.pop().close()

    def leave(self):
        self.close()
        assert self.problems == []


@pytest.fixture
def visit(browser):
    visitor = Visitor(browser)
    yield visitor
    visitor.leave()


@pytest.fixture(scope="module")
def crash_page(browser, site):
    """One live page, shared by a module's tests because Python takes seconds to start."""
    visitor = Visitor(browser)
    page = visitor()
    page.goto(f"{site}/notebooks/crash.html")
    tools.settle(page)
    yield page
    visitor.leave()
