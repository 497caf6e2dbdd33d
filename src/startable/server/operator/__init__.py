"""What the operator does to stored tables, from the page and from the command line."""
