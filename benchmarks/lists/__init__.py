"""What lists of tables cost as the database grows."""
