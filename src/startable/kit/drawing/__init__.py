"""Drawing parts for scenes. Text is escaped by `tags`, and what was drawn before is kept by `memo`."""
