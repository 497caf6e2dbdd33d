"""Every route. Those in `api` are public; the rest serve our own pages."""
