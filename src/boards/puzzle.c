#include "boards/puzzle.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const char *name;
    nq_puzzle *puzzle;
    nq_notation notation; /* of the board that it has */
} keeper;

static nq_status keep(void *context, const nq_diagram *board, nq_error *err)
{
    keeper *k = context;
    nq_puzzle puzzle = {.n = board->n};
    memcpy(puzzle.forbidden, board->forbidden, sizeof puzzle.forbidden);
    for (size_t i = 0; i < board->queen_count; i++)
        puzzle.queens[board->queens[i].row] |= 1U << board->queens[i].column;
    /* A diagram may come with its FEN. */
    if (k->notation && (k->notation == board->notation || memcmp(&puzzle, k->puzzle, sizeof puzzle) != 0))
        return nq_fail(err, NQ_ERR_INPUT,
                       "%s, line %" PRIu64 ": this is a second board, and --board takes one; 'check' reads a list",
                       k->name, board->line);
    *k->puzzle = puzzle;
    k->notation = board->notation;
    return NQ_OK;
}

nq_status nq_puzzle_read(const char *path, FILE *stream, nq_reading reading, nq_puzzle *puzzle, nq_other_lines *others,
                         nq_error *err)
{
    *puzzle = (nq_puzzle){0};
    reading.take = keep;
    reading.context = &(keeper){nq_board_file_name(path), puzzle, NQ_NO_NOTATION};
    return nq_boards_read(path, stream, &reading, others, err);
}

static nq_puzzle_text write_cells(const nq_puzzle *puzzle, const char *between_rows)
{
    nq_puzzle_text cells = {""};
    char *next = cells.text;
    for (int row = 0; row < puzzle->n; row++) {
        uint32_t queens = puzzle->queens[row],
                 forbidden = queens & puzzle->forbidden[row] ? UINT32_MAX : puzzle->forbidden[row];
        next = stpcpy(next, row ? between_rows : "");
        for (int column = 0; column < puzzle->n; column++)
            *next++ = (char)(forbidden >> column & 1 ? 'x' : queens >> column & 1 ? 'Q' : '.');
    }
    return cells;
}

nq_puzzle_text nq_puzzle_cells(const nq_puzzle *puzzle)
{
    return write_cells(puzzle, "");
}

nq_puzzle_text nq_puzzle_rows(const nq_puzzle *puzzle)
{
    return write_cells(puzzle, "/");
}

bool nq_puzzle_parse(const char *rows, nq_puzzle *puzzle)
{
    size_t n = strcspn(rows, "/");
    if (n > NQ_MAX_N || strlen(rows) != (n ? n * (n + 1) - 1 : 0))
        return false;
    *puzzle = (nq_puzzle){.n = (int)n};
    for (size_t i = 0; rows[i]; i++) {
        size_t row = i / (n + 1), column = i % (n + 1);
        if (!strchr(column == n ? "/" : "Qq.xX", rows[i]))
            return false;
        if (strchr("QqxX", rows[i]))
            (strchr("Qq", rows[i]) ? puzzle->queens : puzzle->forbidden)[row] |= 1U << column;
    }
    return true;
}

bool nq_puzzle_find_attack(const nq_puzzle *puzzle, nq_queen pair[2])
{
    nq_queen queens[NQ_MAX_N * NQ_MAX_N];
    nq_diagram board = {.n = puzzle->n, .queens = queens};
    for (int row = 0; row < puzzle->n; row++)
        for (uint32_t left = puzzle->queens[row]; left; left &= left - 1)
            queens[board.queen_count++] = (nq_queen){.row = row, .column = nq_lowest(left)};
    return nq_diagram_find_attack(&board, (uint32_t[5 * NQ_MAX_N]){0}, pair);
}
