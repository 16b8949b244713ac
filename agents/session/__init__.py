"""One open research: its runs, its steering and a person's corrections."""
