"""EndWorld wiki sheets: the Markdown pages on which players keep their mechs."""

from mechlab.files.sheet.reader import design_from_sheet, read_sheet
from mechlab.files.sheet.writer import sheet_text

__all__ = ["design_from_sheet", "read_sheet", "sheet_text"]
