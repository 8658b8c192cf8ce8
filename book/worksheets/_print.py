"""Sheets, keys and the tally as pages to print."""

from html import escape

from book.worksheets._problem import Problem
from gamemath.explore.frontend import EDITION, OWN

_STYLE = """
body { max-width: 46em; margin: 2em auto; padding: 0 1em; font: 11pt/1.4 system-ui, sans-serif; }
section + section { margin-top: 2.5em; }
h1 { margin: 0; font-size: 1.4em; }
.sheet { display: flex; flex-direction: column; min-height: 240mm; }
.sheet p { margin: .4em 0; }
.sheet ol { flex: 1; display: grid; margin: 0; padding-left: 1.8em; }
.sheet li { padding: .3em 0 24mm; border-top: 1px solid #bbb; }
.sheet.test li { padding-bottom: 19mm; }
.sheet.half { min-height: 0; }
.sheet.half li { padding-bottom: .3em; }
.marks { float: right; margin-left: 1em; white-space: nowrap; }
.key li { margin-bottom: .3em; }
li, .key, .half { break-inside: avoid; overflow-wrap: anywhere; }
small { display: block; color: #444; }
table { width: 100%; margin: .5em 0; border-collapse: collapse; table-layout: fixed; }
th, td { height: 9mm; border: 1px solid #888; font-weight: 400; }
@page { margin: 12mm 14mm; }
@media print {
  body { margin: 0; padding: 0; max-width: none; font-size: 10pt; line-height: 1.3; }
  .sheet { min-height: 99vh; }
  .sheet + .sheet { break-before: page; margin: 0; }
  .sheet.test { display: block; }
  .sheet.test ol { display: block; }
  .sheet.half { box-sizing: border-box; min-height: 49.5vh; padding-bottom: 5mm; }
  .sheet.half:nth-child(even) { break-before: auto; padding: 5mm 0 0; border-top: 1px dashed #888; }
}
"""
_NAME = "_" * 24
_NOTICE = f"<small>{OWN.notice}</small>"
_FOOT = _NOTICE + (
    "<small>From The Mathematics of Casino Games. "
    "Players of these games lose money on average.</small>"
)


def sheet(title: str, number: int, seed: int, problems: list[Problem], half: bool) -> str:
    """One student's questions. Half a page leaves the working to an exercise book."""
    items = "".join(f"<li>{_marks(p)}{escape(p.question)}</li>" for p in problems)
    kind = " half" * half
    how = f"Sheet {number} of set {seed}. Show your working."
    total = sum(len(problem.marks) for problem in problems)
    if total:
        kind = " test"
        how = (
            f"Version {number}. 45 minutes, {total} marks. You may use a calculator. "
            "Give three digits, and show your working: a right method earns marks."
        )
    return (
        f'<section class="sheet{kind}"><h1>{escape(title)}</h1><p>{how} Name: {_NAME}</p>'
        f"<ol>{items}</ol>{_FOOT}</section>"
    )


def _earning(problem: Problem) -> str:
    said = " ".join(mark + OWN.stop for mark in problem.marks)
    return said and f"<small><i>{escape(said)}</i></small>"


def key(title: str, number: int, seed: int, problems: list[Problem]) -> str:
    """Their answers and working, and what earns each mark."""
    items = "".join(
        f"<li>{_marks(p)}<b>{escape(p.answer)}</b> <small>{escape(p.working)}</small>"
        f"{_earning(p)}</li>"
        for p in problems
    )
    heading = f"<h1>{escape(title)}: key to sheet {number} of set {seed}</h1>"
    if problems[0].marks:
        heading = (
            f"<h1>Key to version {number} of set {seed}</h1><small>Give one mark for each M "
            "(method), A (answer) and R (reason). Take a slip only once: later work that follows "
            "rightly from it keeps its marks.</small>"
        )
    return f'<section class="key">{heading}<ol>{items}</ol>{_NOTICE}</section>'


def _marks(problem: Problem) -> str:
    return f'<span class="marks">[{len(problem.marks)}]</span>' if problem.marks else ""


def tally() -> str:
    """A page with two tallies for the crash lesson's die game."""
    rounds = "".join(
        f"<tr>{''.join(f'<th>{n}</th>' for n in range(first, first + 10))}</tr>"
        f"<tr>{'<td></td>' * 10}</tr>"
        for first in (1, 11)
    )
    counts = "".join(f"<th>{target}× or more</th>" for target in (2, 4, 8))
    half = (
        f'<section class="sheet half"><h1>Crash with a die</h1><p>Names: {_NAME}{_NAME}</p>'
        "<p>Roll once. A 1 ends the round at 0, and anything else starts it at 1×. Then keep "
        "rolling: an even number doubles the multiplier, and an odd one ends the round. Write the "
        f"highest multiplier under each round's number. Nobody bets.</p><table>{rounds}</table>"
        "<p>How many of your 20 rounds reached each target? A round of 8× counts in all three.</p>"
        f"<table><tr>{counts}</tr><tr>{'<td></td>' * 3}</tr></table>{_FOOT}</section>"
    )
    return page("Crash with a die: tally", [half, half])


def page(title: str, sections: list[str]) -> str:
    return (
        f'<!doctype html><html lang="{EDITION}"><meta charset="utf-8">'
        '<link rel="icon" href="data:,">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style>"
        f"<main>{''.join(sections)}</main></html>"
    )
