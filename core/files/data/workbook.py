"""The sheets of an Excel workbook. Its library is imported only when one is read."""

import io
import zipfile
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from bayes_arcade.core.errors import InputError
from bayes_arcade.core.files.data.sheet import BATCH, Cells, Sheet
from bayes_arcade.core.files.text import MEGABYTE
from bayes_arcade.core.wording import choices, folded, quoted


def workbook_sheets(saved: bytes, wanted: str | None, most_megabytes: int) -> list[Sheet]:
    """The sheet that is `wanted`, or else every visible one."""
    try:
        with zipfile.ZipFile(io.BytesIO(saved)) as archive:
            if sum(part.file_size for part in archive.infolist()) > most_megabytes * MEGABYTE:
                raise InputError(f"unpacked, it is larger than the limit of {most_megabytes} MB")
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(saved))
        sheets = [one for one in workbook.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet]
        if wanted is None:
            names = [one.name for one in sheets if one.visible == SheetVisibleEnum.Visible]
        elif not (names := [one.name for one in sheets if folded(one.name) == folded(wanted)]):
            advice = choices(wanted, [one.name for one in sheets])
            raise InputError(f"no sheet is called {quoted(wanted)}; {advice}")
        found = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    except (zipfile.BadZipFile, CalamineError, NotImplementedError) as error:
        raise InputError(f"this binary file is not a readable .xlsx workbook ({error})") from None
    return [Sheet(partial(_batches, one), name=one.name) for one in found]


def _batches(sheet: CalamineSheet) -> Iterator[list[Cells]]:
    rows: Iterator[Any] = sheet.iter_rows(preserve_errors=True)
    while batch := [list(map(_as_text, row)) for row in islice(rows, BATCH)]:
        yield batch


def _as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return f"{value:.15g}"
    return value.value if isinstance(value, CellError) else str(value)
