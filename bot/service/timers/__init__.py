"""When reminders and deadlines fall due, and the alarm that wakes the bot for them."""
