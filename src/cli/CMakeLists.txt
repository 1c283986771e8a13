# Options, subcommands and messages. All but main is a library, so that tests can call it.
add_library(nq_cli STATIC
    company.c help.c operands.c options.c spelling.c
    commands/check.c commands/count.c commands/describe.c commands/estimate.c commands/list.c commands/report.c
    commands/status.c commands/verify.c
    input/board_builder.c input/board_file.c input/boards.c input/encoding.c input/source.c input/values.c
    input/notations/columns.c input/notations/csplib.c input/notations/fen.c input/notations/grid.c
    input/notations/squares.c input/notations/svg.c
    output/findings.c output/json.c output/markdown.c output/notes.c output/picture.c output/printer.c
    output/progress.c output/report_json.c output/report_page.c output/resume_command.c output/say.c
    output/sbatch_line.c output/shell.c output/summary.c)
target_link_libraries(nq_cli PUBLIC nq_job PRIVATE $<TARGET_NAME_IF_EXISTS:nq::iconv>)

add_executable(nqueens-mpi main.c)
target_link_libraries(nqueens-mpi PRIVATE nq_cli)
# An installed program keeps finding the MPI of the module or environment that built it.
set_target_properties(nqueens-mpi PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
