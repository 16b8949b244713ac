"""The Reporter: writes the report from the graph alone, and keeps it true to the rulings."""
