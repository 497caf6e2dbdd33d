"""The games as PettingZoo and OpenSpiel environments. The modules `pettingzoo` and `openspiel` are public."""
