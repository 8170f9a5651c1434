"""Events, decisions and units in words."""
