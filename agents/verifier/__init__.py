"""The Verifier: merges repeats, finds conflicts, and holds every claim against its quotes."""
