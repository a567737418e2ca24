"""Questions asked of the engine: checks, steady state, causes, planner, optimiser, risk and sweep."""
