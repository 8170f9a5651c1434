"""/privacy: what is kept about a person, and deleting it."""
