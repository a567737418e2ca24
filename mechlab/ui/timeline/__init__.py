"""The Timeline workspace."""
