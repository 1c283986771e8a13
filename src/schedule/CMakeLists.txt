# Who counts which units, and what that is likely to cost. No threads, no clock and no MPI, so simulations can drive it.
add_library(nq_schedule STATIC effort.c leases.c portions.c queue.c ranges.c samples.c schedule.c)
target_link_libraries(nq_schedule PUBLIC nq_core)
