"""ASCII stand-ins, one for each character, so that nothing on a screen moves."""

import locale
import os
import unicodedata

_PAIRS = dict(
    zip("←→↑↓▸◂▲▼●○◆◇■□★☆×✓✗·…“”‘’−–—█▓▒░▔╱╲∞≤≥±÷²¬", "<>^v><^v@o*o#.*.x+x.~\"\"''---##%:-/\\8<>~/2-")
)


class _Table(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = _stand_in(chr(code))
        return self[code]


_TABLE = _Table()


def is_unicode() -> bool:
    return os.name == "nt" or locale.getencoding().lower().replace("-", "") == "utf8"


def to_ascii(text: str) -> str:
    return text.translate(_TABLE)


def _stand_in(character: str) -> str:
    if character.isascii() or character in _PAIRS:
        return _PAIRS.get(character, character)
    name = unicodedata.name(character, "")
    if name.startswith("BRAILLE"):
        upper, lower = ord(character) & 0b00011011, ord(character) & 0b11100100
        return ":" if upper and lower else "'" if upper else "." if lower else " "
    if name.startswith("BOX"):
        across = any(word in name.replace("LIGHT", "") for word in ("HORIZONTAL", "LEFT", "RIGHT"))
        down = any(word in name for word in ("VERTICAL", "UP", "DOWN"))
        return (
            "+" if across and down else "|" if down else "=" if "HEAVY" in name or "DOUBLE" in name else "-"
        )
    if "BLOCK" in name:
        return "_" if "LOWER" in name and "ONE" in name else "|" if "ONE" in name else "#"
    plain = unicodedata.normalize("NFKD", character)[0]
    return plain if plain.isascii() else "?"
