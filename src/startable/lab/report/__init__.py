"""Reports: one HTML page with its charts as static SVG, which needs no script and no network."""
