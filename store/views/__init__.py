"""Read models: typed records built from the graph for agents, screens and reports."""
