"""What every game stands on: state, decisions, chance, views, options, packs and records."""
