"""What Prometheus is told. No label names a table, a person or an address."""

from functools import cache

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)

steps = cache(Counter("startable_steps", "Steps stored.", ["game", "kind"], registry=REGISTRY).labels)
CHANGE_SECONDS = Histogram(
    "startable_change_seconds",
    "From asking for a change to a table until it is stored.",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
    registry=REGISTRY,
)
REFUSALS = Counter("startable_refusals", "Requests and sockets refused.", ["status"], registry=REGISTRY)
RULES_ERRORS = Counter("startable_rules_errors", "Errors in a game's own code.", ["game"], registry=REGISTRY)
BOT_FAILURES = Counter("startable_bot_failures", "Thoughts that crashed or came late.", registry=REGISTRY)
ALERTS = Counter("startable_alerts", "Tries to send an alert.", ["kind", "outcome"], registry=REGISTRY)
SOCKETS = Gauge("startable_sockets", "Open WebSockets.", registry=REGISTRY)
TABLES = Gauge("startable_tables_in_memory", "Tables in this server's memory.", registry=REGISTRY)
TABLES_RUNNING = Gauge(
    "startable_tables_running", "Tables whose bots or clock this server runs now.", registry=REGISTRY
)
