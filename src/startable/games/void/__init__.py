"""The Void: a race across hidden path cards to the technology at the centre."""
