"""One command from start to finish, delivery and timers. The only code that uses storage."""
