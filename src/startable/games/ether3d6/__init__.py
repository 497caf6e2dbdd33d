"""ETHER3D6 Takedown: three technicians race a clock to copy a power source and put it into production."""
