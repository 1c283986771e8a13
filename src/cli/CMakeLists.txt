# Options, subcommands and messages. All but main is a library, so that tests can call it.
add_library(nq_cli STATIC
    board_file.c boards.c count.c estimate.c help.c job.c list.c options.c printer.c progress.c recount.c
    resume.c say.c status.c stored.c summary.c unicode.c values.c verify.c)
target_link_libraries(nq_cli PUBLIC nq_mpi)

add_executable(nqueens-mpi main.c)
target_link_libraries(nqueens-mpi PRIVATE nq_cli)
# An installed program keeps finding the MPI of the module or environment that built it.
set_target_properties(nqueens-mpi PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
