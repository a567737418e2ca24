"""Frozen, validated records, and edits to them as pure functions."""
