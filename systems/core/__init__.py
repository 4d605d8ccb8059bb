"""What every system is built on.

`system` has the base class, `world` the state that belongs to no entity, and `queries` the shared entity
queries. `handlers` holds the mods' callbacks, `devices` the interface to input, `workers` the thread pool,
and `kernel` the decorator that compiles a loop with numba.

`kernel_cache` keeps the machine code on disk, and `work_budget` limits what is done in one tick.
`run_conditions` lets a system be skipped while it has nothing to do.
"""
