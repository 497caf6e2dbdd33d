"""The star chart and the paper sheets."""
