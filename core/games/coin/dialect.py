"""How tosses are spelt: H and T, 1 and 0, true and false, or any two words with --success."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from bayes_arcade.core import numbers
from bayes_arcade.core.errors import InputError
from bayes_arcade.core.files.data import words
from bayes_arcade.core.files.data.dialect import CellReader, Dialect
from bayes_arcade.core.files.data.doubt import Doubt, Offer
from bayes_arcade.core.wording import folded, listed, quoted

HEADS, TAILS = 0, 1
_DECIMALS = ("", ".0", ".00", "e+00", ".00e+00", f".{'0' * 18}e+00")  # as spreadsheets and numpy end them
_SIDES = {
    **dict.fromkeys(("h", "head", "heads", "true", "yes", *(f"1{end}" for end in _DECIMALS)), HEADS),
    **dict.fromkeys(("t", "tail", "tails", "false", "f", "no", *(f"0{end}" for end in _DECIMALS)), TAILS),
}
_HEADINGS = {**_SIDES, "successes": HEADS, "failures": TAILS}
_COIN_WORD = re.compile("[ht]+|heads?|tails?")
_TOSSES = re.compile(r"(([ht]+|heads?|tails?|true|false|f|yes|no|[01](\.0)?)([,; ]+|$))+")
# A line of bits. A short one, such as 10, is more likely a number.
_BITS = re.compile("0[01]+|[01]{5,}")
_COUNT_OF = re.compile(r"^(n|num|number of|total|#|# of) ?(?=head|tail)")
_GOOD_WORD = re.compile("y|ja|oui|s[ií]|w|win|won|pass(ed)?|correct|right|success|positive|hit|good|ok|on")


def read_flips(text: str) -> list[int]:
    """0 for each head and 1 for each tail in `HHT`, `110` or `heads, tails`."""
    flips = []
    for typed in numbers.items(text):
        word = typed.lower()
        if word in _SIDES:
            flips.append(_SIDES[word])
        elif re.fullmatch("[ht]+|[01]+", word):
            flips += [_SIDES[letter] for letter in word]
        else:
            raise InputError(f"{quoted(typed)} is not a toss; use H or T, heads or tails, 1 or 0")
    return flips


class CoinDialect(Dialect):
    """The usual words for a coin's two sides."""

    size = 2
    words: Collection[str] = ("heads", "tails", "true", "false")
    divider = "by"

    def knows(self, cell: str) -> bool:
        word = folded(cell)
        return word in _SIDES or bool(_BITS.fullmatch(word) or _TOSSES.fullmatch(word[:200].rstrip(",; ")))

    def share_known(self, cells: Sequence[str]) -> float:
        is_of_sexes = set(map(folded, cells)) == {"f", "m"}
        return 0 if is_of_sexes else super().share_known(cells)

    def reader(self, cells: Collection[str], heading: str) -> CellReader:
        seen = set(map(folded, cells))
        is_boolean = "f" in seen or ("t" in seen and not seen.isdisjoint(("true", "false")))
        has_bits = any(map(_BITS.fullmatch, seen))
        # Under the heading "tails", a 1 or a yes is a tail.
        counts_tails = re.fullmatch("(is ?)?tails?", words.plain(heading)) is not None
        success = self.success_among(cells)
        if set(cells) == {"t"}:
            offers = [Offer({"success": "t"}, "true"), Offer({"success": "heads"}, "tails")]
            raise Doubt('every value is "t", which may be true or tails', offers)

        def read(cell: str) -> list[int]:
            word = folded(cell)
            if is_boolean and word != "t" and _COIN_WORD.fullmatch(word):
                raise InputError(f'{quoted(cell)} is a toss, but elsewhere in its column "f" means false')
            if not (self.knows(cell) or (has_bits and re.fullmatch("[01]+", word))):
                if success:
                    offer = Offer({"success": success}, f"the rate of {quoted(success)}")
                    raise Doubt(f"{listed(map(quoted, cells))} are not tosses", [offer])
                raise InputError(f"{quoted(cell)} is not a toss; use H or T, heads or tails, 1 or 0")
            flips = [HEADS] if is_boolean and word == "t" else read_flips(cell)
            is_flag = is_boolean or not _COIN_WORD.match(word) or word == "true"
            return [1 - flip for flip in flips] if counts_tails and is_flag else flips

        return read

    def events_named(self, headings: Sequence[str]) -> list[int | None]:
        names = [_COUNT_OF.sub("", words.plain(heading)) for heading in headings]
        sides = {**_HEADINGS, "t": HEADS} if "f" in names else _HEADINGS
        return [sides.get(name) for name in names]

    def remaining(self, events: Collection[int]) -> int | None:
        return 1 - next(iter(events)) if len(events) == 1 else None

    def success_among(self, cells: Collection[str]) -> str:
        different = {folded(cell): cell for cell in reversed(list(cells))}
        if different.keys() in ({"1", "2"}, {"1", "-1"}):
            return "1"
        # Beside a known word, an unknown one is more likely misspelt.
        if len(different) not in (1, 2) or any(
            self.knows(word) or words.is_number(word) for word in different
        ):
            return ""
        return different[next(filter(_GOOD_WORD.fullmatch, different), next(reversed(different)))]

    def with_success(self, word: str, failure: str) -> Dialect:
        return SuccessDialect(word, failure)

    def remark(self, cells: Collection[str], heading: str) -> str:
        read = self.reader(cells, heading)
        if len(cells) > 12 or any(len(read(cell)) > 1 for cell in cells):
            return ""
        heads = [cell for cell in cells if read(cell) == [HEADS]]
        tails = [cell for cell in cells if cell not in heads]
        if all(cell[0] in "hH" for cell in heads) and all(cell[0] in "tT" for cell in tails):
            return ""
        sides = (
            f"{side} is {listed(map(quoted, one))}"
            for side, one in (("heads", heads), ("tails", tails))
            if one
        )
        return f"In this file, {listed(sides)}."


class SuccessDialect(CoinDialect):
    """One word stands for heads. Tails is the only other in its column, or else whatever `failure` lists."""

    def __init__(self, success: str, failure: str = "") -> None:
        self._typed, self._success = success, folded(success)
        self._failures = {folded(word) for word in failure.split(",") if word.strip()}
        self.words, self.reads_blanks = (success,), "blank" in self._failures

    def knows(self, cell: str) -> bool:
        word = folded(cell)
        return word in (self._success, *self._failures) or (self._success in _SIDES and word in _SIDES)

    def share_known(self, cells: Sequence[str]) -> float:
        commonest = [count for _, count in Counter(map(folded, cells)).most_common(2)]
        if self._success not in map(folded, cells):
            return super().share_known(cells)
        return max(1 if "any" in self._failures else sum(commonest) / len(cells), super().share_known(cells))

    def reader(self, cells: Collection[str], heading: str) -> CellReader:
        seen = set(map(folded, cells))
        is_boolean = not any(_COIN_WORD.fullmatch(word) for word in {*seen, self._success} - {"t"})
        is_boolean &= self._success != "t" or not seen.isdisjoint(("f", "false")) or seen == {"t"}

        def meaning(word: str) -> int | str:
            """Heads, H and 1 are one word."""
            return HEADS if is_boolean and word == "t" else _SIDES.get(word, word)

        success = meaning(self._success)
        failure = next((cell for cell in cells if meaning(folded(cell)) != success), "")
        is_absent = success not in map(meaning, seen) and not all(map(self.knows, seen))

        def read(cell: str) -> list[int]:
            if meaning(folded(cell)) == success:
                return [HEADS]
            if self._failures:
                if self._failures.isdisjoint(("any", folded(cell) or "blank")):
                    raise InputError(f"{quoted(cell)} is named by neither --success nor --failure")
            elif is_absent:
                found = listed(map(quoted, cells), most=4)
                raise InputError(
                    f"--success {quoted(self._typed)} is not in this column, which has {found}. "
                    "If it never happened, give --failure any"
                )
            elif meaning(folded(cell)) != meaning(folded(failure)):
                raise InputError(
                    f"{quoted(cell)} is a third outcome, beside {quoted(self._typed)} and {quoted(failure)}. "
                    "To count all the rest against it, give --failure any"
                )
            return [TAILS]

        return read

    def events_named(self, headings: Sequence[str]) -> list[int | None]:
        sides = super().events_named(headings)
        if self._success not in _HEADINGS:
            opposite = re.compile(rf"fail(s|ed|ures?)?|(not|non|no|un)[ -]?{re.escape(self._success)}")
            names = [folded(heading) for heading in headings]
            against = [bool(opposite.fullmatch(name)) or name in self._failures for name in names]
            return [
                {self._success: HEADS}.get(name, TAILS if is_against else None)
                for name, is_against in zip(names, against)
            ]
        (success,) = super().events_named([self._success, *headings])[:1]
        return [{success: HEADS, None: None}.get(side, TAILS) for side in sides]

    def events_counted(self, headings: Sequence[str]) -> list[int | None]:
        named = self.events_named(headings)
        return [HEADS if event == HEADS else TAILS for event in named] if HEADS in named else named

    def advice_on_gaps(self, cells: Collection[str]) -> str:
        is_ticked = {folded(cell) for cell in cells} == {self._success, ""}
        return "give --failure blank if a blank means no, " if is_ticked else ""

    def could_be_outcome(self, cell: str, others: Collection[str]) -> bool:
        return bool(cell) and set(map(folded, others)) == {self._success} and self._success not in _SIDES

    def success_among(self, cells: Collection[str]) -> str:
        return ""

    def remark(self, cells: Collection[str], heading: str) -> str:
        read = self.reader(cells, heading)
        others = [quoted(cell) if cell else "a blank" for cell in cells if read(cell) == [TAILS]]
        return f"The other outcome is {listed(others, 'or')}." if others else ""
