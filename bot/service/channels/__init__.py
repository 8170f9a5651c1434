"""What is known of each channel: its game, its seed, and how they are cached and stored."""
