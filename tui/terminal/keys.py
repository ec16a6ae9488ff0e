"""From one whole keystroke to Textual's event for it. Whatever is not understood is dropped, never typed."""

import re

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

from bayes_arcade.tui.terminal.keystrokes import ESCAPE, PASTE_END, PASTE_START

LONGEST_SEQUENCE = 30
# We do not ask for the kitty protocol or xterm's like of it, but a terminal may have been left in either.
_KITTY = re.compile(
    r"\x1b\[(?P<code>\d{1,7})[\d:]*(;(?P<modifiers>\d{0,3})[\d:]*(;(?P<text>\d{1,7})[\d:]*)?)?u"
)
_XTERM = re.compile(r"\x1b\[27;(?P<modifiers>\d{1,3});(?P<code>\d{1,7})(?P<text>)~")
_KEYPAD = dict(zip(range(57399, 57417), "0123456789./*-+\r=,"))
_KEYPAD |= dict(zip(range(57417, 57421), ("\x1b[D", "\x1b[C", "\x1b[A", "\x1b[B")))
_FIRST_FUNCTION_KEY = 57344
_SHIFT, _ALT, _CTRL = 1, 2, 4
_LATIN_KEYS = dict(zip("сйяцгзфуψ", "cqzwupaec"))  # where Cyrillic and Greek letters lie on the keyboard
_SIZE_REPORT = re.compile(r"\x1b\[48;.*t")  # unasked for, and it would make mouse positions count as pixels
_WORD_LEFT, _WORD_RIGHT = "\x1b[1;5D", "\x1b[1;5C"
_ALIKE = {
    "\x1b[1;3D": _WORD_LEFT,
    "\x1b[1;9D": _WORD_LEFT,
    "\x1b[1;3C": _WORD_RIGHT,
    "\x1b[1;9C": _WORD_RIGHT,
}


class AfterEscape(events.Key):
    """A key that came right behind Esc. That is also how terminals send Alt, so the app decides which."""


def events_for(keystroke: str) -> list[Message]:
    """None, or one."""
    if keystroke.startswith(PASTE_START):
        return [events.Paste(keystroke.removeprefix(PASTE_START).removesuffix(PASTE_END))]
    if found := _KITTY.fullmatch(keystroke) or _XTERM.fullmatch(keystroke):
        keystroke = _as_usually_sent(int(found["code"]), int(found["modifiers"] or 1) - 1, found["text"])
    if keystroke == ESCAPE:
        return [events.Key("escape", ESCAPE)]
    if len(keystroke) == 2:
        return [
            AfterEscape(key.key, key.character)
            for key in events_for(keystroke[1])
            if isinstance(key, events.Key)
        ]
    if (
        not 0 < len(keystroke) <= LONGEST_SEQUENCE
        or keystroke == "\ufffd"
        or _SIZE_REPORT.fullmatch(keystroke)
    ):
        return []
    parsed = list(XTermParser().feed(_ALIKE.get(keystroke, keystroke)))
    return parsed if len(parsed) == 1 else []


def _as_usually_sent(code: int, modifiers: int, text: str | None) -> str:
    if code >= _FIRST_FUNCTION_KEY:
        return _KEYPAD.get(code, "")
    character = chr(min(int(text or code), 0xD7FF))
    if modifiers & _CTRL and (letter := _LATIN_KEYS.get(chr(code), chr(code))).isascii() and letter.isalpha():
        return chr(ord(letter) & 0x1F)
    if character == "\t" and modifiers & _SHIFT:
        return "\x1b[Z"
    if modifiers & _CTRL and character != "\x7f":
        return ""
    return ESCAPE + character if modifiers & (_ALT | _CTRL) else character
