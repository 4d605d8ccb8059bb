"""What is seen and heard, apart from drawing it: cameras, animation, effects and sound."""
