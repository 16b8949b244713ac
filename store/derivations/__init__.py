"""Values that code derives from quotes: calculations and relative dates."""
