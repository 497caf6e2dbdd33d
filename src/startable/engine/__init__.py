"""The core that all games use: state, decisions, chance, views, options, packs and records."""
