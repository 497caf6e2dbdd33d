"""Aristeia!: two teams of four fight for points in a hex arena."""
