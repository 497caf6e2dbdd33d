"""One folder for each game. Games are found through the `startable.games` entry point."""
