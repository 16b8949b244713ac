"""What the graph says, read into typed records for agents, screens and reports."""
