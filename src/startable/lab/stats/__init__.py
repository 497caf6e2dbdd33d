"""Adding games up, and saying what the sums establish."""
