# Options, subcommands and messages. All but main is a library, so that tests can call it.
add_library(nq_cli STATIC
    tasks.c help.c operands.c option_table.c options.c spelling.c
    commands/about.c commands/check.c commands/count.c commands/describe.c commands/estimate.c commands/list.c
    commands/merge.c commands/report.c commands/status.c commands/table.c commands/verify.c
    input/boards.c input/values.c
    output/check_text.c output/estimate_text.c output/events.c output/findings.c output/json.c output/markdown.c
    output/progress.c output/report_checks.c output/report_markdown.c output/resume_command.c output/say.c
    output/sbatch_line.c output/shell.c output/status_text.c output/summary.c output/unsolvable.c output/verify_text.c)
target_link_libraries(nq_cli PUBLIC nq_job)

add_executable(nqueens-mpi main.c)
target_link_libraries(nqueens-mpi PRIVATE nq_cli)
# An installed program keeps finding the MPI of the module or environment that built it.
set_target_properties(nqueens-mpi PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

# A job under `sbatch --export=NONE` lacks what the MPI's module puts in the environment, so jobs/slurm-environment.sh
# takes it from this file. The cache keeps the values for a later build without the module.
get_filename_component(mpi_bin "${MPI_C_COMPILER}" DIRECTORY)
set(NQ_MPI_PATH "${mpi_bin}" CACHE STRING "The folder of mpirun, for jobs without the user's environment")
set(NQ_LIBRARY_PATH "$ENV{LD_LIBRARY_PATH}" CACHE STRING "LD_LIBRARY_PATH for jobs without the user's environment")
file(WRITE "${PROJECT_BINARY_DIR}/mpi-paths.txt" "${NQ_MPI_PATH}\n${NQ_LIBRARY_PATH}\n")
