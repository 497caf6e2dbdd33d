"""After a game: looking back at it, playing on from it, and measuring other games against it."""
