"""The drawing of ETHER3D6 Takedown, on screen and on paper, and the words of its log."""
