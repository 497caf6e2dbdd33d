"""Statistics: running totals, estimates with intervals, tests of significance, and findings in words."""
