"""Backups, and deleting a server's data."""
