"""Opening the database, backups, and deleting a server's data."""
