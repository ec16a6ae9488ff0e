"""Divides a terminal's input into whole keystrokes, so that no piece of one is ever taken for a key."""

import re

ESCAPE, PASTE_START, PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
# How long to wait for the rest of a keystroke. A lone Esc is a key of its own, so it waits least.
ESCAPE_SECONDS, SEQUENCE_SECONDS, PASTE_SECONDS = 0.03, 1.0, 3.0
_WHOLE = re.compile(
    r"\x1b\[M...|\x1b\[\[[A-E]|\x1b\[(?![M\[])[0-?]*[ -/]*[@-~]|\x1bO[ -~]|\x1b[^\x1b\[O]|[^\x1b]", re.DOTALL
)
_UNFINISHED = re.compile(r"\x1b(\[M.{0,2}|\[\[|\[[0-?]{0,60}[ -/]{0,4}|O)?\Z", re.DOTALL)
_BROKEN = re.compile(r"\x1b\[[0-?\[]*")
# What follows the Esc of a mouse report or a paste, and nobody types.
_HEADLESS = re.compile(r"\[(<\d+;|200~)")


class Keystrokes:
    """A keystroke is a character, an escape sequence or a paste, which is cut to `longest_paste`."""

    def __init__(self, longest_paste: int) -> None:
        self._longest_paste = longest_paste
        self._pending = ""
        self._paste: str | None = None
        self._gave_up_on_escape = False

    @property
    def patience(self) -> float | None:
        """After this many seconds with no more input, call `give_up`. None if nothing is unfinished."""
        if self._paste is not None:
            return PASTE_SECONDS
        if self._pending == ESCAPE:
            return ESCAPE_SECONDS
        return SEQUENCE_SECONDS if self._pending else None

    def feed(self, text: str) -> list[str]:
        """The keystrokes that this input completes."""
        if self._gave_up_on_escape and _HEADLESS.match(text):
            text = ESCAPE + text
        text, self._pending, self._gave_up_on_escape = self._pending + text, "", False
        found, at = [], 0
        while at < len(text):
            if self._paste is not None:
                end = text.find(PASTE_END, at)
                if end < 0:
                    safe = max(len(text) - len(PASTE_END), at)  # the rest may be the start of the end
                    self._paste, self._pending = (
                        (self._paste + text[at:safe])[: self._longest_paste],
                        text[safe:],
                    )
                    break
                pasted = (self._paste + text[at:end])[: self._longest_paste].replace(ESCAPE, " ")
                found.append(PASTE_START + pasted + PASTE_END)
                self._paste, at = None, end + len(PASTE_END)
            elif whole := _WHOLE.match(text, at):
                if whole[0] == PASTE_START:
                    self._paste = ""
                else:
                    found.append(whole[0])
                at = whole.end()
            elif _UNFINISHED.match(text, at):
                self._pending = text[at:]
                break
            elif broken := _BROKEN.match(text, at):
                at = broken.end()
            else:
                found.append(ESCAPE)
                at += 1
        return found

    def give_up(self) -> list[str]:
        """A lone Esc was the key itself. Anything else that is unfinished is dropped."""
        self._gave_up_on_escape = self._pending == ESCAPE and self._paste is None
        self._pending, self._paste = "", None
        return [ESCAPE] if self._gave_up_on_escape else []
