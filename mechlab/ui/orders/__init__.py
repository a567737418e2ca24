"""Making and changing orders, for the Timeline and the Table."""
