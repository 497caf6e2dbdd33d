"""The parts of `yardstick.py`."""
