"""The printable record sheet."""

from mechlab.ui.record_sheet.sheet import PAPERS, record_sheet_pdf

__all__ = ["PAPERS", "record_sheet_pdf"]
