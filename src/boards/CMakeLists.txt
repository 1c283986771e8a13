# Reading, checking and printing boards. No MPI, and nothing of runs.
add_library(nq_boards STATIC
    board_builder.c board_file.c checker.c column_line.c diagram.c encoding.c picture.c printer.c source.c
    notations/columns.c notations/csplib.c notations/fen.c notations/grid.c notations/squares.c notations/svg.c)
target_link_libraries(nq_boards PUBLIC nq_os PRIVATE $<TARGET_NAME_IF_EXISTS:nq::iconv>)
