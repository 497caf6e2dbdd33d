"""Worker processes, for all that could hold up the event loop: thinking, checking packs and printing.

A module whose functions run in a worker imports no web framework, so that a worker starts quickly and stays small.
"""
