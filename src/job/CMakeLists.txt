# Counting, resuming and verifying, from a request to callbacks. No argv and no printing, so unit tests can drive it.
add_library(nq_job STATIC
    audit.c cluster.c count.c describe.c estimate.c forecast.c inspect.c merge.c provenance.c recount.c recount_cost.c
    report.c request.c resume.c round.c run_status.c verify.c)
target_link_libraries(nq_job PUBLIC nq_mpi nq_verify)
