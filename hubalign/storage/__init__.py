"""The project file: SQLite, its migrations, and all SQL."""
