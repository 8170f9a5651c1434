"""The database: tables, migrations and the store. Knows nothing of Discord or of any rule."""
