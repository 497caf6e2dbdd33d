"""The parts that `scene.printing` gathers."""
