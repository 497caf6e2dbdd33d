"""Seeded bad requests and messages, sent to every route of a server that is started for them on 127.0.0.1."""
