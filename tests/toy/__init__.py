from importlib.metadata import EntryPoint

ENTRY_POINT = EntryPoint("toy", "tests.toy.title:SealedBids", "startable.games")
