"""The markup of the pages. Their routes are in `routes`."""
