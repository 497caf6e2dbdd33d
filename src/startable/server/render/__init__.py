"""What a table's page is sent: its frames, and the scenes in them."""
