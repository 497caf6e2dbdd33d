"""Mass Effect's scene, the words of its log, and its print set."""
