"""Twin tables, which differ only in what one seat cannot know, must send that seat and a spectator the same bytes."""
