"""A stored table's cells, each worded with its headers and unit, as `audit` can repeat it."""
