"""The Table workspace, for a live game."""
