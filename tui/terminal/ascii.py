"""ASCII stand-ins, one for each cell, so that nothing on a screen moves."""

import locale
import os
import unicodedata

_PAIRS = dict(
    zip(
        "◐◌←→↑↓▸◂▲▼●○◆◇■□★☆×✓✗·…“”‘’−–—█▓▒░▔╱╲∞≤≥±÷²¬♥½♡▮▯◰◳◲◱‿•▪",
        "(.<>^v><^v@o*o#.*.x+x.~\"\"''---##%:-/\\8<>~/2-Vv.#.-\\|/_o#",
    )
)


class _Table(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = _stand_in(chr(code))
        return self[code]


_TABLE = _Table()


def is_unicode() -> bool:
    """Whether the locale can show more than ASCII."""
    return os.name == "nt" or locale.getencoding().lower().replace("-", "") == "utf8"


def to_ascii(text: str) -> str:
    """The same text, as wide, in ASCII."""
    return text.translate(_TABLE)


def _stand_in(character: str) -> str:
    if character.isascii() or character in _PAIRS:
        return _PAIRS.get(character, character)
    name = unicodedata.name(character, "")
    if name.startswith("BRAILLE"):
        upper, lower = bool(ord(character) & 0b00011011), bool(ord(character) & 0b11100100)
        return {(True, True): ":", (True, False): "'", (False, True): "."}.get((upper, lower), " ")
    if name.startswith("BOX"):
        return _line(name)
    if "BLOCK" in name and "ONE" in name:
        return "_" if "LOWER" in name else "|"
    if "BLOCK" in name:
        return "#"
    from rich.cells import get_character_cell_size

    plain = unicodedata.normalize("NFKD", character)[0]
    return (plain if plain.isascii() else "?") * get_character_cell_size(character)


def _line(name: str) -> str:
    across = any(word in name.replace("LIGHT", "") for word in ("HORIZONTAL", "LEFT", "RIGHT"))
    if any(word in name for word in ("VERTICAL", "UP", "DOWN")):
        return "+" if across else "|"
    return "=" if "HEAVY" in name or "DOUBLE" in name else "-"
