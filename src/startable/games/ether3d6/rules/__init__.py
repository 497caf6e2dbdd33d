"""The rules of ETHER3D6 Takedown, stage by stage. `rounds` conducts them."""
