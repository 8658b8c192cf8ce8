"""What lets a reader keep the book on their device: the service worker and the app's manifest."""

import gzip
import json
import re
from pathlib import Path

from matplotlib.figure import Figure

from book.site.assets import bundle, digest
from book.site.packs import shared
from book.site.pages import html_pages, own_files
from gamemath.explore import frontend

_STAMP = re.compile(r'data-release="[^"]*"')
# A chart's picture stands in only where there is no JavaScript, and so no saved book.
_NOT_SAVED = re.compile(
    r"_static/.*\.(html|txt)$|(^|/)\.|\.(zip|whl)$|_images/chart-|preview\.png|objects\.inv"
    r"|^(sw\.js|release\.json|saved\.json)$"
)
_TEXT = (".html", ".css", ".js", ".json", ".svg", ".txt")  # which a host sends gzipped
_KEEPING = 1.1  # a browser's own records add about a tenth to the files' size


def write_manifest(site: Path, title: str) -> None:
    """The name and icons by which the book is added to a home screen."""
    blue = frontend.LIGHT["blue"]
    icons = []
    for size in (192, 512):
        figure = Figure(figsize=(1, 1), dpi=size, facecolor=blue)
        axes = figure.add_axes((0.27, 0.27, 0.46, 0.46), frame_on=False, xticks=[], yticks=[])
        targets = [1 + step / 10 for step in range(51)]
        axes.plot(
            targets, [1 / m for m in targets], "w", lw=6, solid_capstyle="round", clip_on=False
        )
        figure.savefig(site / f"_static/icon-{size}.png", metadata={"Software": None})
        icon = {"src": f"_static/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        icons.append(icon | {"purpose": "any maskable"})
    manifest = {
        "name": title,
        "short_name": "Casino maths" if frontend.EDITION == "en" else title,
        "start_url": "book/welcome.html",
        "scope": "./",
    }
    look = {
        "display": "standalone",
        "theme_color": blue,
        "background_color": "#fff",
        "icons": icons,
    }
    (site / "manifest.json").write_text(json.dumps(manifest | look), "utf-8")


def release(site: Path) -> None:
    """Name this release after all its files, stamp each page with that, and write the worker."""
    pages = {
        path: _STAMP.sub('data-release=""', path.read_text("utf-8")) for path in html_pages(site)
    }
    files = {
        name: pages[path].encode() if path in pages else path.read_bytes()
        for path in own_files(site)
        if not _NOT_SAVED.search(name := path.relative_to(site).as_posix())
    }
    name = digest("".join(url + digest(content) for url, content in files.items()).encode())
    (site / "release.json").write_text(json.dumps(name), "utf-8")
    sizes = {
        url: len(gzip.compress(content, 1)) if url.endswith(_TEXT) else len(content)
        for url, content in files.items()
    }
    room = round(_KEEPING * sum(map(len, files.values())))
    stamp = f'data-release="{name} {sum(sizes.values())} {room}"'
    for path, page in pages.items():
        path.write_text(_STAMP.sub(stamp, page), "utf-8")
    listed = [
        [shared(url), digest((site / url).read_bytes()), size]
        for url, size in (sizes | {"release.json": 1}).items()
    ]
    (site / "saved.json").write_text(json.dumps(listed), "utf-8")
    (site / "sw.js").write_bytes(bundle("sw.js", FILES=listed)[0])
