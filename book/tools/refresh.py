"""Run notebooks and store their outputs, leaving out whatever would change from run to run."""

import hashlib
import re
import sys
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> bool:
    """Refresh one notebook, and say whether its file changed."""
    before = path.read_text(encoding="utf-8")
    notebook = nbformat.reads(before, as_version=4)
    notebook.metadata = nbformat.from_dict(_METADATA)
    stored = [cell.get("outputs", []) for cell in notebook.cells]
    NotebookClient(
        notebook,
        timeout=300,
        store_widget_state=False,
        resources={"metadata": {"path": path.parent}},
    ).execute()
    notebook.metadata = nbformat.from_dict(_METADATA)
    for cell, earlier in zip(notebook.cells, stored, strict=True):
        _settle(cell, earlier)
    after = nbformat.writes(notebook) + "\n"
    path.write_text(after, encoding="utf-8", newline="\n")
    return bool(after != before)


def _settle(cell: Any, earlier: list[Any]) -> None:
    cell.metadata = nbformat.from_dict({k: v for k, v in cell.metadata.items() if k == "tags"})
    if cell.source.startswith("## Going deeper"):
        cell.metadata["jp-MarkdownHeadingCollapsed"] = True
    if cell.cell_type != "code":
        return
    # A question's code would give its answer away, and a card's is all layout.
    is_a_question = re.search(r"(?m)^(ask|choose|guess|(\w+ = )?check)\(", cell.source)
    if is_a_question or re.search(r"(?m)^(@explore\(|# The card: )", cell.source):
        cell.metadata["jupyter"] = {"source_hidden": True}
    for output in cell.outputs:
        output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    # The same chart gives other bytes on another machine, so a picture is replaced only when
    # its cell's code or text has changed.
    text = [
        [v for k, v in sorted(o.get("data", {}).items()) if k.startswith("text/")]
        for o in cell.outputs
    ]
    drawn_from = hashlib.sha256(repr((cell.source, text)).encode()).hexdigest()[:12]
    for output in cell.outputs:
        if "image/png" in output.get("data", {}):
            output.metadata["drawn_from"] = drawn_from
            for old in earlier:
                if old.get("metadata") == output.metadata and len(text) == 2:
                    output.data["image/png"] = old.data["image/png"]


def main(names: list[str]) -> int:
    """Refresh the named notebooks, or all of them."""
    for path in [Path(name) for name in names] or sorted(NOTEBOOKS.glob("*.ipynb")):
        try:
            print(f"{path.name}: {'refreshed' if refresh(path) else 'unchanged'}")
        except (CellExecutionError, CellTimeoutError, OSError, ValueError) as error:
            print(f"{path} was left as it is, because it did not run:\n{error}", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
