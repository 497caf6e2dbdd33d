"""Alerts that reach a player whose tab is closed: by Web Push, and by webhooks."""
