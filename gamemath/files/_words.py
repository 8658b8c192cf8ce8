"""The words that mark the parts of a table. Headers in other words are known by their shape."""

import re
from collections.abc import Sequence
from functools import lru_cache

from gamemath._inputs.names import key
from gamemath._inputs.numbers import readings

_WORDS = {
    "reel": "r reel reels strip column col wheel drum walze rolle rouleau rodillo carrete rullo "
    "rolo rol барабан रील リール 轴 卷轴 转轴 릴 left middle centre center right first "
    "second third",
    "symbol": "symbol symbols sym icon symbole símbolo simbolo symbool символ प्रतीक चिह्न "
    "シンボル 図柄 絵柄 符号 图案 심볼",
    "weight": "w weight weights wt count counts frequency freq probability chance gewicht anzahl "
    "poids peso waga вес भार वज़न वजन गिनती 重み ウェイト 权重 가중치",
    "stop": "stop stops position pos index no nr # № stopp posición posizione позиция स्टॉप क्रम "
    "क्रमांक 番号 位置 序号",
    "note": "note notes comment comments remark remarks notiz bemerkung kommentar remarque nota "
    "notas टिप्पणी 備考 メモ 备注",
    "total": "total totals sum σ ∑ summe gesamt insgesamt totale totaal totalt totales totaux "
    "somme suma soma somma summa razem celkem összesen yhteensä toplam jumlah tổng σύνολο итого "
    "всего сумма разом कुल योग कुलयोग जोड़ एकूण মোট மொத்தம் 合計 総計 計 合计 总计 總計 합계 รวม "
    "المجموع",
    "blank": "blank blanks gap empty space ghost nothing leer vide vacío blanco vuoto пусто खाली "
    "ブランク 空白 空",
}
_MEANING = {key(word): meaning for meaning, words in _WORDS.items() for word in words.split()}
_SUMMARY = re.compile(
    r"(?i)(sub-?total|overall|average|avg|mean|median|max|min|count|औसत)(imum)?\b"
)
FILLERS = {"-", "--", "na", "n/a", "nan", "null", "none", "\\n"}


@lru_cache(maxsize=4096)
def meaning(cell: str) -> str:
    """What a label such as "Reel 2 weight" or "Grand total:" stands for, or else ""."""
    words = re.findall(r"[^\s\d_.:()/*,-]+", key(cell))
    found = {_MEANING.get(word) for word in words}
    if "total" in found and len(words) <= 3:
        return "total"
    if len(words) > 3:
        return ""
    order = ("weight", "symbol", "stop", "reel", "note", "blank")
    return next((name for name in order if name in found), "")


def is_summary(label: str) -> bool:
    """Whether a row with this label may be a total, an average or the like."""
    return meaning(label) == "total" or bool(_SUMMARY.match(label))


def is_blank(cell: str) -> bool:
    return meaning(cell) == "blank" or key(cell) in ("-", "_", ".", "--")


def says_weight(label: str) -> bool:
    """Whether a heading says Weight, and nothing that could make it something else."""
    words = re.findall(r"[^\s\d_.:()/*,%-]+", key(label))
    known = all(word in _MEANING or word in ("of", "करना") for word in words)
    return known and meaning(label) == "weight"


def stem(cell: str) -> str:
    """A label without the number or letter that tells it from its neighbours."""
    return re.sub(
        r"\d+(st|nd|rd|th)?|(^|[ _])([a-z]|[ivx]+)$|[一二三四五六七八九]|[ _.]", "", key(cell)
    )


def counting(text: str) -> int | None:
    """The whole number in a cell that numbers or counts stops."""
    values = [v for v in readings(text.removeprefix("#")).values() if v.denominator == 1]
    return int(max(values)) if values else None


def number_in(cell: str) -> int | None:
    """The one number in a label such as "Reel 2"."""
    found = re.findall(r"\d+", key(cell))
    return int(found[0]) if len(found) == 1 and len(found[0]) < 3 and stem(cell) else None


def numbered(cells: Sequence[str]) -> bool:
    """Whether cells are numbered under one label, as R1, R2, R3 or A, B, C are."""
    if len(cells) < 2 or not all(cells) or len({stem(cell) for cell in cells}) > 1:
        return False
    marks = [re.findall(r"\d{1,3}|[a-z]$", key(cell))[-1:] for cell in cells]
    places = [int(m[0]) if m[0].isdigit() else ord(m[0]) - ord("a") + 1 for m in marks if m]
    places = sorted(places) if stem(cells[0]) else places
    counts = places in (list(range(len(cells))), list(range(1, len(cells) + 1)))
    return counts or (bool(stem(cells[0])) and not places and len(set(cells)) == len(cells))
