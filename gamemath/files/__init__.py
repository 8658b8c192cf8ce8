"""Reading slot games from files."""

from gamemath.files._game import (
    SHIPPED,
    GameFile,
    GameWarning,
    load_game,
    parse_game,
    read_game,
    read_game_text,
)
from gamemath.files._review import Slip

__all__ = [
    "SHIPPED",
    "GameFile",
    "GameWarning",
    "Slip",
    "load_game",
    "parse_game",
    "read_game",
    "read_game_text",
]
