"""TOML as people type it, and errors that point at the line."""

import re
import tomllib
from decimal import Decimal
from typing import Any

from gamemath._inputs import InputError
from gamemath._inputs.names import clean, quote, shaped

# Strings and comments: what lies between them is the syntax. One left open still matches, so
# that no stretch of text is searched twice.
_QUOTED = "|".join(
    [
        r'"""(?:[^\\"]|\\.|"(?!""))*+"{0,5}',
        r"'''(?:[^']|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]|\\.)*+"?',
        r"'[^'\n]*+'?",
        r"#[^\n]*",
    ]
)
_CURLY = r"[“”„][^“”„\"\n]*+[“”\"]|[‘’‚][^\n]{0,200}?[‘’'](?!\w)"
_HALF_CURLY = r"\"[^“”\"\n]*+”(?=\s*(?:[,\]}=#\n]|$))"
_SIGNS = str.maketrans("＝，［］｛｝−\xa0\u2009\u202f\u3000\f", "=,[]{}-     ")
_BARE_KEY = re.compile(r"(^|[{,])([ \t]*+)([^\s=\[\]{},.][^\n=\[\]{},.]{0,100})(?==)", re.MULTILINE)
_DECIMAL_COMMA = re.compile(r"(=[ \t]*\d+),(\d++)(?![ \t]*[=\d])")


def parse(text: str, warnings: list[str]) -> tuple[dict[str, Any], str]:
    """The data, and the text as valid TOML. Valid text is never altered."""
    syntax = re.sub(_QUOTED, "", text, flags=re.DOTALL)
    # The parser's work grows with the square of a dotted key's length.
    if re.search(r"(?:\.[^.,=\n]*+){40}|\b\w{400}", syntax):
        raise InputError("A key or a number in the game file is far too long. Shorten it.")
    try:
        try:
            return tomllib.loads(text, parse_float=Decimal), text
        except tomllib.TOMLDecodeError:
            mended = _mend(text, warnings)
            return tomllib.loads(mended, parse_float=Decimal), mended
    except tomllib.TOMLDecodeError as error:
        raise InputError(_explain(str(error), text)) from None
    except (RecursionError, ArithmeticError, ValueError):
        raise InputError(
            "The game file has lists nested too deeply, or a number too long. Check the brackets."
        ) from None


def _mend(text: str, warnings: list[str]) -> str:
    """Undo what word processors and other keyboards do, where it can mean only one thing."""
    parts = re.split(f"({_HALF_CURLY}|{_QUOTED}|{_CURLY})", text, flags=re.DOTALL)
    parts[::2] = [_mend_syntax(shaped(part).translate(_SIGNS), warnings) for part in parts[::2]]
    for index in range(1, len(parts), 2):
        part = parts[index]
        if part[0] in "“”„‘’‚" or (part[0] == '"' and part[-1] == "”"):
            part = f'"{part[1:-1]}"'
        if re.fullmatch(r'"[^"]*\.(csv|tsv|txt|xlsx)"', part, re.IGNORECASE):
            part = re.sub(r"\\+", "/", part)
        parts[index] = part
    return "".join(parts)


def _mend_syntax(syntax: str, warnings: list[str]) -> str:
    def decimal(match: re.Match[str]) -> str:
        typed = match[0].lstrip("= \t")
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", typed):
            return match[0]  # it may be thousands, so the error stands
        if not any(warning.startswith("Decimal commas") for warning in warnings):
            warnings.append(f"Decimal commas are read as points: {typed} is the first.")
        return f"{match[1]}.{match[2]}"

    def quoted(match: re.Match[str]) -> str:
        name = match[3].strip()
        plain = re.fullmatch(r"[A-Za-z0-9_-]+", name) or re.search("[\"']", name)
        return match[0] if plain else f'{match[1]}{match[2]}"{name}" '

    syntax = _BARE_KEY.sub(quoted, _DECIMAL_COMMA.sub(decimal, syntax))
    return re.sub(r"(?i)=[ \t]*(true|false)\b", lambda match: match[0].lower(), syntax)


def _explain(error: str, text: str) -> str:
    problem, _, place = error.rpartition(" (at ")
    found = re.match(r"line (\d+)", place)
    lines = text.rstrip().split("\n")
    number = min(int(found[1]), len(lines)) if found else len(lines)
    line = clean(lines[number - 1])
    if problem.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        remedy = "A key is given twice: keep one."
    elif re.search(r"=\s*\d+[, ]\d+(?!\d|\s*=)", line):
        remedy = "Write numbers as 1000 or 1.5, with no comma or space."
    elif problem.startswith("Unclosed") or not found:
        remedy = "Look for a missing comma, quote or bracket, here or on the line before."
    else:
        remedy = "Write key = value, with names in quotes and commas between the items of a list."
    problem = clean(problem)[:80].lower()
    return f"Line {number} of the game file, {quote(line)}, cannot be read: {problem}. {remedy}"


def replace_keys(text: str, keys: set[str], new: str) -> str:
    """Put new text in place of some top-level keys of valid TOML, leaving the rest as typed."""
    masked = re.sub(_QUOTED, lambda match: "_" * len(match[0]), text, flags=re.DOTALL) + "\n"
    kept = []
    start = 0
    depth = 0
    place = None
    for mark in re.finditer(r"[\[\]{}\n]", masked):
        if mark[0] == "[" and not depth and not masked[start : mark.start()].strip():
            break  # the first [section] ends the top level
        depth += (mark[0] in "[{") - (mark[0] in "]}")
        if mark[0] == "\n" and not depth:
            statement = text[start : mark.end()]
            start = mark.end()
            if statement.partition("=")[0].strip(" \t\"'").lower() not in keys:
                kept.append(statement.removesuffix("\n") + "\n")
            elif place is None:
                place = len(kept)
    kept.insert(len(kept) if place is None else place, new)
    return "".join(kept) + text[start:]
