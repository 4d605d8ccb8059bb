"""What every system shares: the base class, the world, workers, kernels and geometry."""
