"""Drawing helpers for scenes. `tags` escapes text, and `memo` caches what was drawn before."""
