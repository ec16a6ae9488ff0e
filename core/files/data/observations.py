"""The observations in the file that --data names."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from bayes_arcade.core.errors import InputError, at
from bayes_arcade.core.files.data.dialect import Dialect
from bayes_arcade.core.files.data.doubt import Doubt, Offer, command
from bayes_arcade.core.files.data.reader import MissingObservation, Observations, SheetReader
from bayes_arcade.core.files.data.readings import NoReading
from bayes_arcade.core.files.data.sheet import Sheet, text_sheet
from bayes_arcade.core.files.data.table import GLANCE, sample_of
from bayes_arcade.core.files.text import as_text, read_bytes
from bayes_arcade.core.options import Options
from bayes_arcade.core.wording import listed, printable, quoted

MOST_MEGABYTES = 200
MOST_OFFERED = 8


def read_observations(options: Options, dialect: Dialect) -> Observations:
    """Read the file, or refuse it with the options that would let it be read."""
    path = options.one("data", str)
    name = "standard input" if path == "-" else printable(path)
    typed = {option: texts[0] for option, texts in options.typed.items()}
    with at(name):
        sheet = _only_sheet(_sheets(path, options, dialect), typed, dialect)
        try:
            return SheetReader(sheet, typed, dialect, name).read()
        except Doubt as doubt:
            raise _explained(doubt, [(sheet, offer) for offer in doubt.offers], typed, dialect) from None


def _sheets(path: str, options: Options, dialect: Dialect) -> list[Sheet]:
    saved, wanted = read_bytes(path, MOST_MEGABYTES), options.maybe("sheet", str)
    if saved.startswith(b"PK\3\4"):
        from bayes_arcade.core.files.data.workbook import workbook_sheets

        return workbook_sheets(saved, wanted, MOST_MEGABYTES)
    if wanted is not None:
        raise InputError("--sheet is for an .xlsx workbook, and this is text")
    text = as_text(saved)
    del saved
    return [text_sheet(text, dialect, options.progress)]


def _only_sheet(sheets: list[Sheet], typed: Mapping[str, str], dialect: Dialect) -> Sheet:
    """The one sheet with observations in it."""

    def has_reading(sheet: Sheet) -> bool:
        known = (
            dialect.with_success(typed["success"], typed.get("failure", ""))
            if "success" in typed
            else dialect
        )
        if not any(known.knows(cell) for row in sample_of(sheet)[:GLANCE] for cell in row.filled):
            return False
        return not isinstance(_trouble(sheet, typed, dialect), NoReading)

    if len(sheets) == 1:
        return sheets[0]
    filled = list(filter(sample_of, sheets))
    holding = list(filter(has_reading, filled)) or filled
    if not holding:
        raise InputError("there are no observations in it")
    if len(holding) > 1:
        offers = [(sheet, Offer({"sheet": sheet.name}, f"sheet {quoted(sheet.name)}")) for sheet in holding]
        raise _explained(InputError("several sheets could hold the observations"), offers, typed, dialect)
    others = [f"sheet {quoted(sheet.name)}" for sheet in filled if sheet is not holding[0]]
    return replace(holding[0], left_aside=(listed(others),) if others else ())


def _explained(
    doubt: InputError, offers: list[tuple[Sheet, Offer]], typed: Mapping[str, str], dialect: Dialect
) -> InputError:
    """Try each offer. Suggest those that work, with whatever else they need, and say why the rest do not."""
    working, failing = [], []
    for tried, (sheet, offer) in enumerate(offers):
        options = {name: value for name, value in offer.options.items() if typed.get(name) != value}
        trouble = _trouble(sheet, {**typed, **options}, dialect)
        if isinstance(trouble, MissingObservation):
            offers.insert(tried + 1, (sheet, Offer({**options, "skip-missing": ""}, offer.meaning)))
        elif isinstance(trouble, Doubt) and len(options) < 4 and tried < 3 * MOST_OFFERED:
            further = [one for one in trouble.offers if one.options.keys() - options.keys() - typed.keys()]
            offers[tried + 1 : tried + 1] = [
                (sheet, Offer({**options, **more}, what)) for more, what in further
            ]
        elif trouble:
            failing.append(f" As {offer.meaning}, it fails at {trouble}.")
        else:
            working.append(f"{command(options)} for {offer.meaning}")
        if len(working) + len(failing) >= MOST_OFFERED:
            break
    advice = f" Say what is meant: {'; or '.join(working)}" if working else ""
    return InputError(f"{doubt}.{''.join(failing[:2])}{advice}")


def _trouble(sheet: Sheet, options: Mapping[str, str], dialect: Dialect) -> InputError | None:
    """What goes wrong in reading a sheet. Its first batch of rows is enough to try."""
    start = replace(sheet, batches=lambda: islice(sheet.batches(), 1))
    try:
        SheetReader(start, options, dialect, "").read()
    except InputError as error:
        return error
    return None
