"""Reading what people type, and small pieces of English. Pure."""
