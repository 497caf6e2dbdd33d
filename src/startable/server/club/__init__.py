"""What a club of players shares and comes back to: ratings, open tables, and the tables that wait for each."""
