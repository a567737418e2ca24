"""Designs to and from disk: JSON, wiki sheets, CSV and catalogs."""
