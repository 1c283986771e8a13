# Reading, checking and printing boards. No MPI, and nothing of runs.
add_library(nq_boards STATIC
    checker.c column_line.c completeness.c diagram.c encoding.c picture.c printer.c puzzle.c reader.c respell.c
    segment.c solution_set.c text.c tokens.c
    grid/attempt.c grid/choice.c grid/grid.c grid/legend.c grid/refusal.c grid/row.c
    notations/column_lines.c notations/columns.c notations/csplib.c notations/digits.c notations/fen.c
    notations/model.c notations/notation.c notations/pair_tokens.c notations/pairs.c notations/scanner.c
    notations/svg.c)
target_link_libraries(nq_boards PUBLIC nq_os PRIVATE Iconv::Iconv)
