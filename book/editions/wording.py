"""Finds the wording in each kind of source, and swaps it for what `say` gives.

`say` takes the English and a note for the translator. In a sentence, {0} and {1} stand for what
the code fills in. A line or statement of code with the comment `wording` has a word that these
rules would miss, and one with `verbatim` has none.
"""

import ast
import re
from collections.abc import Callable

Say = Callable[[str, str], str]

_HOLE = re.compile(r"\{(\d+)\}")
_MARKUP = re.compile(
    r"""(<(?:[/!a-z]|\{\d)[^<>]*>?|^[^<>]*["'][^<>]*>|\b[\w-]+="[^"]*"|\{[{%].*?[%}]\})"""
)
_SPOKEN = re.compile(r'\b((?:aria-label|title|placeholder|alt)=")([^"]*)')
# A word with a capital, or one beside another.
_SENTENCE = re.compile(
    r"(?:^|[ “(\[])(?:[A-Z][a-z]+|A(?= ))(?![\w-]*[A-Z_]|-\{)"
    r"|(?:^|[ (“])[a-z]{2,}[,.:;?]? \S|\S [a-z]{2,}(?:$|[ ,.:;?)])"
)
_CODE = re.compile(r"gm-|\.gm|data-|prefers-|\bvar\(|\w\[\w|[\w\"]=[\w\"]|\\[wdsb]")
_SHOWN_AS = {"alt", "description", "label", "note", "placeholder", "text", "unit"}
_NOT_SHOWN = {"start", "color", "drag", "side", "shared", "into", "unless", "download", "layout"}
_KEYED = {"Figure", "Chance", "Time", "Beside", "HoldsSecret", "Symbol"}
_LOGIC = {"TypeVar", "getattr", "hasattr", "import_module", "load_game", "read_game"}
_COLORS = {"blue", "orange", "green", "purple", "gold", "grey"}


def in_text(text: str, say: Say, holes: list[str] | None = None, sure: bool = False) -> str:
    """Plain text or HTML. It is `sure` to be wording if it has any word."""

    def swap(piece: str, sure: bool) -> str:
        english = piece.strip()
        bare = _HOLE.sub("0", piece.strip())
        is_sentence = _SENTENCE.search(bare) and not _CODE.search(bare)
        if not (is_sentence or (sure and re.search("[a-z]{2}", bare))):
            return piece
        # Each piece numbers its own holes, so that it is keyed by nothing but its words.
        own = list(dict.fromkeys(_HOLE.findall(english))) if holes else []
        key = _HOLE.sub(lambda m: f"{{{own.index(m[1])}}}", english) if own else english
        note = "; ".join(f"{{{n}}} is {holes[int(i)]}" for n, i in enumerate(own)) if holes else ""
        said = say(key, note)
        return piece.replace(
            english, _HOLE.sub(lambda m: f"{{{own[int(m[1])]}}}", said) if own else said
        )

    pieces = _MARKUP.split(text)
    pieces[::2] = [swap(p, sure or (len(pieces) > 1 and not _CODE.search(p))) for p in pieces[::2]]
    pieces[1::2] = [_SPOKEN.sub(lambda m: m[1] + swap(m[2], True), tag) for tag in pieces[1::2]]
    return "".join(pieces)


class _Literals(ast.NodeTransformer):
    """Swaps the string literals of some code, and notes where each outermost one stood."""

    def __init__(self, source: str, say: Say, is_cell: bool) -> None:
        self.lines = source.splitlines()
        self.say = say
        self.is_cell = is_cell
        self.swapped: list[tuple[ast.expr, str]] = []
        self.groups_digits = False
        self._above = list[ast.AST]()

    def visit(self, node: ast.AST) -> ast.AST:
        is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
        if isinstance(node, ast.JoinedStr) or (is_text and isinstance(node, ast.Constant)):
            return self._literal(node)
        self._above.append(node)
        self.generic_visit(node)
        self._above.pop()
        return node

    def _literal(self, node: ast.JoinedStr | ast.Constant) -> ast.expr:
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        holes = [part for part in parts if isinstance(part, ast.FormattedValue)]
        before = ast.unparse(node)
        notes = [ast.unparse(hole.value)[:50] for hole in holes]
        inner = any(isinstance(above, ast.FormattedValue) for above in self._above)
        if not inner:
            opening = [each for each in self._above if isinstance(each, ast.stmt)][-1].lineno
            own = self.lines[node.lineno - 1 : node.end_lineno]
            self._marks = " ".join([self.lines[opening - 1], *own])
        text = "".join(
            str(p.value) if isinstance(p, ast.Constant) else f"{{{holes.index(p)}}}"  # type: ignore[arg-type]
            for p in parts
        )
        if len(_HOLE.findall(text)) > len(holes):  # the braces of a regular expression
            return node
        sure = self._is_sure(node, text)
        text = text if sure is None else in_text(text, self.say, notes, sure)
        for hole in holes:
            self._above.append(hole)
            hole.value = self.visit(hole.value)  # type: ignore[assignment]
            self._above.pop()
            if hole.format_spec and "," in ast.unparse(hole.format_spec):
                form = [] if ast.unparse(hole.format_spec) == "f','" else [hole.format_spec]
                hole.value = ast.Call(ast.Name("grouped"), [hole.value, *form], [])
                hole.format_spec = None
                self.groups_digits = True
        pieces = enumerate(_HOLE.split(text))
        joined = (
            ast.JoinedStr([holes[int(p)] if i % 2 else ast.Constant(p) for i, p in pieces if p])
            if holes
            else None
        )
        made = joined or ast.Constant(text)
        if not inner and ast.unparse(made) != before:
            self.swapped.append((node, ast.unparse(made)))
        return made

    def _is_sure(self, node: ast.expr, text: str) -> bool | None:
        """Whether even one word is wording here, or None if nothing is."""
        above = self._above[-1]
        names = {each.arg for each in self._above if isinstance(each, ast.keyword)}
        call = ast.unparse(above.func) if isinstance(above, ast.Call) else ""
        is_first = isinstance(above, ast.Call) and above.args[:1] == [node]
        is_key = isinstance(above, ast.Dict) and node in above.keys
        if (
            isinstance(above, ast.Expr | ast.Compare | ast.MatchValue | ast.arg)
            or (isinstance(above, ast.Subscript) and not text[:1].isupper())
            or (text.count("\n") > 3 and "<" not in text and not self.is_cell)  # a file, or a style
            or ("unit" in names and ast.unparse(self._above[-2]).startswith("Time("))
            or any(
                ast.unparse(x.targets[0]) == "__all__"
                for x in self._above
                if isinstance(x, ast.Assign)
            )
            or "# verbatim" in self._marks
            or names & _NOT_SHOWN
            or call.startswith("re.")
            or (node in (getattr(above, "returns", None), getattr(above, "annotation", None)))
            or call.rpartition(".")[2] in _LOGIC
            or (is_first and call in _KEYED)
        ):
            return None
        if is_key or text in _COLORS or (re.match(r"(?!Axis).*\.", call) and " " not in text):
            return False
        return self.is_cell or bool(names & _SHOWN_AS) or "# wording" in self._marks


def in_python(source: str, say: Say, is_cell: bool = False) -> str:
    """Python, with its layout and comments kept. A number's groups become the edition's."""
    literals = _Literals(source, say, is_cell)
    tree = ast.parse(source)
    literals.visit(tree)
    content = source.encode()
    starts = [0]
    for line in content.splitlines(keepends=True):
        starts.append(starts[-1] + len(line))
    edits = [
        (
            starts[n.lineno - 1] + n.col_offset,
            starts[(n.end_lineno or 0) - 1] + (n.end_col_offset or 0),
            text,
        )
        for n, text in literals.swapped
    ]
    if literals.groups_digits:
        last = [x for x in tree.body if isinstance(x, ast.Import | ast.ImportFrom)][-1]
        home = "explore" if is_cell else "_inputs.languages"
        at = starts[last.end_lineno or 0]
        edits.append((at, at, f"from gamemath.{home} import grouped\n"))
    for start, end, text in sorted(edits, reverse=True):
        content = content[:start] + text.encode() + content[end:]
    return content.decode()


# Comments and regular expressions are stepped over. A template's ${…} may hold one more template.
_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_FILLED = r"\$\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}"
_SCRIPT = re.compile(
    rf"//.*|(?<=[(=,!|&] )/(?:[^/\\\n]|\\.)+/|(?<=[(!])/(?:[^/\\\n]|\\.)+/"
    rf"|(?P<text>{_STRING}|`(?:{_FILLED}|[^`])*`)"
)


def in_script(source: str, say: Say) -> str:
    """JavaScript."""

    def swap(found: re.Match[str]) -> str:
        line = source[found.end() :].partition("\n")[0]
        is_logic = re.search(
            r"(=== |!== |querySelector(All)?\(|closest\(|With\()$", source[: found.start()][-20:]
        )
        if not found["text"] or is_logic or line.endswith("// verbatim"):
            return found[0]
        quote = found[0][0]
        holes = list[str]()

        def hole(filled: re.Match[str]) -> str:
            holes.append(filled[1])
            return f"{{{len(holes) - 1}}}"

        def escaped(english: str, note: str) -> str:
            return (
                english
                if (said := say(english, note)) == english
                else said.replace(quote, "\\" + quote)
            )

        text = re.sub(_FILLED, hole, found[0][1:-1]) if quote == "`" else found[0][1:-1]
        text = in_text(text, escaped, [code[:50] for code in holes], line.endswith("// wording"))
        if holes:
            text = _HOLE.sub(lambda m: f"${{{in_script(holes[int(m[1])], say)}}}", text)
        return quote + text + quote

    return _SCRIPT.sub(swap, source)
