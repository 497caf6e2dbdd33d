"""The laboratory, drawn and told."""
