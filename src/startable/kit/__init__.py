"""Code that several games use: hex grids, bit sets, choosing by ratings, and drawing."""
