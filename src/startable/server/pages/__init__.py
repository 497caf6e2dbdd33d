"""The pages, and the private routes that only they use."""
