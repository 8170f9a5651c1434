"""A server's own scenarios."""
