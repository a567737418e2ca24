"""The rules, played on numpy arrays shaped [parts, runs]. Start reading at `turn.py`."""
