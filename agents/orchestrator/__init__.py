"""The Orchestrator: plans, scores each query, and decides what to search next or to stop."""
