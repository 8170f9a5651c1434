"""The cards of army lists."""
