"""Swaps the wording of Markdown and of notebooks, a paragraph at a time."""

import json
import re

from book.editions.wording import Say, in_python
from book.tools.chapters import ON_THE_SITE

_FENCED = re.compile(r"(?ms)^(```(\S*)\n)(.*?)(^```$)")
_ENGLISH_ONLY = re.compile(r"(?s)<!--English only-->.*?<!--/English only-->")
_MARKER = r"(?:#+|[-*:]|\d\.) "
# A heading, a list's item or a paragraph, with the lines onto which it runs.
_BLOCK = re.compile(
    rf"(?m)^(?P<lead>(?:> ?)? *(?:{_MARKER})?)(?P<text>[^\s>|].*"
    rf"(?:\n(?!>? *(?:{_MARKER}|$|\||:::|</?(?:details|div)))(?:> ?)?.+)*)|^\|.*"
)
_ENDS = re.compile(
    r"(?s)((?:<details><summary>|<span[^>]*></span>|!\[\]\(.*?\)|\s)*)(.*?)(</summary>|)"
)


def in_markdown(source: str, say: Say) -> str:
    """A heading keeps its English in a comment, from which the site takes its address.

    The comments that pin numbers are left out: a test holds the numbers to the English.
    """
    source = re.sub(r"<!--In translation: (.*?)-->", r"\1", _ENGLISH_ONLY.sub("", source))
    made = ""
    done = 0
    for own in ON_THE_SITE.finditer(source):
        made += _in_blocks(source[done : own.start()], say)
        made += f"<!--On the site: {say(own[1], '')}-->"
        done = own.end()
    return made + _in_blocks(source[done:], say)


def _in_blocks(source: str, say: Say) -> str:
    made = ""
    done = 0
    for fenced in _FENCED.finditer(source):
        code = in_python(fenced[3], say, is_cell=True) if fenced[2] == "{explainer}" else fenced[3]
        made += _in_prose(source[done : fenced.start()], say) + fenced[1] + code + fenced[4]
        done = fenced.end()
    return made + _in_prose(source[done:], say)


def _in_prose(source: str, say: Say) -> str:
    def swap(text: str) -> str:
        parts = _ENDS.fullmatch(text.rstrip())
        assert parts
        english = " ".join(re.sub(r"\n> ?", " ", parts[2]).split())
        words = re.sub(
            r"\$\$.*\$\$", lambda m: " ".join(re.findall(r"\\text\{(.*?)\}", m[0])), english
        )
        if not re.search("[A-Za-z][a-z]", re.sub(r"<.*?>|`.*?`|\$.*?\$|^:::.*", "", words)):
            return text
        return parts[1] + say(english, "") + parts[3]

    def block(found: re.Match[str]) -> str:
        if found["text"] is None:
            return "|".join(
                f" {swap(c.strip())} " if c.strip("-: ") else c for c in found[0].split("|")
            )
        first, _, rest = found["text"].partition("\n")
        if found["lead"].startswith("#"):
            return f"{found['lead']}{swap(first)}<!--{first}-->" + (rest and f"\n{swap(rest)}")
        if first.startswith(":::"):
            return first + (rest and f"\n{swap(rest)}")
        return found["lead"] + swap(found["text"])

    return _BLOCK.sub(block, re.sub(r"(?s)<!--.*?-->", "", source))


def in_notebook(source: str, say: Say) -> str:
    """Cells that teach Python keep their English, but for their titles. Outputs are dropped."""
    notebook = json.loads(source)
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        text = "".join(cell["source"])
        tags = cell["metadata"].get("tags", [])
        if cell["cell_type"] == "markdown":
            text = in_markdown(text, say)
        else:
            cell |= {"outputs": [], "execution_count": None}
            if "in-python" in tags:
                title, _, code = text.partition("\n")
                text = f"# {say(title.removeprefix('# '), '')}\n{code}"
            elif "exercise" not in tags:
                text = in_python(text, say, is_cell=True)
        cell["source"] = text.splitlines(keepends=True)
    return json.dumps(notebook, indent=1, ensure_ascii=False)
