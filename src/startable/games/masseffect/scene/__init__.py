"""Mass Effect drawn and told."""
