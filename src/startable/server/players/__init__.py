"""Players who outlast a table and a browser: their devices, their tables and their best results."""
