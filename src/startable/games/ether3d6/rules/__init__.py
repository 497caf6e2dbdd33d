"""The rules of ETHER3D6 Takedown, a module for each stage. `rounds` runs them in order."""
