# Counting, resuming and verifying, from a request to callbacks. No argv and no printing, so unit tests can drive it.
add_library(nq_job STATIC
    audit.c checkpoint.c cluster.c count.c describe.c estimate.c forecast.c inspect.c merge.c provenance.c recount.c
    recount_cost.c recount_draw.c report.c request.c round.c run.c run_status.c verify.c)
target_link_libraries(nq_job PUBLIC nq_mpi nq_verify)
