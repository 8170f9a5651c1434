"""What is kept of a game: journal entries, the export file, and checking them offline."""
