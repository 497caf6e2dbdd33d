"""Processes for all work that could hold up the event loop: thinking, checking packs, printing and the lab.

What a worker runs is a function of a module in this package. Those modules import no web framework, so a worker
starts quickly and stays small.
"""
