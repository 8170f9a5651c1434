"""What games of detachments share: stands in contact, lines, pairing, and charging into a combat."""
