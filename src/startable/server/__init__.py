"""Live tables, and the HTTP routes, WebSockets and pages that reach them."""
