"""The Lab workspace."""
