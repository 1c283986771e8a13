# What a user can ask of the program, from a request to a result. No argv and no printing, so unit tests can drive it.
add_library(nq_job STATIC
    checkpoint.c provenance.c round.c run.c
    count.c count_request.c
    recount.c recount_cost.c recount_draw.c recount_request.c
    cluster.c estimate.c forecast.c
    describe.c inspect.c merge.c report.c run_status.c verify.c)
target_link_libraries(nq_job PUBLIC nq_mpi nq_verify)
