"""From a view to pixels. Only a worker imports this, and with it Pillow. Sizes are in points of a phone's screen."""
