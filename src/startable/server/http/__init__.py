"""HTTP and WebSocket plumbing: reading requests, writing responses, and guarding connections."""
