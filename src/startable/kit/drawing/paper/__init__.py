"""What a game's `scene.printing` describes its printed parts with. All lengths are millimetres, and y runs down."""
