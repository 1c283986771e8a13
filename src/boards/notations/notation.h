/* A notation is one way to write boards down. The reader offers each segment of a file to one notation after the other.
 * A notation that knows it reads on to the end of its board, and hands that over. Otherwise the segment is passed over.
 *
 * Whether "2 0 3" is a board that lacks a queen, or just three numbers, depends on the other boards of the file. So
 * the file's beginning is read twice. */
#pragma once

#include "boards/reading.h"
#include "boards/tokens.h"

typedef enum {
    NQ_SURVEY,     /* looks for the first thing that is plainly a board, to learn N and the notation */
    NQ_READ,       /* begins again, and now also finds what is nearly such a board */
    NQ_LAST_RESORT /* the same after a survey that found nothing: even "Q" or "0 1" may then be the board */
} nq_phase;

typedef struct {
    nq_text text;
    nq_reading reading;
    nq_phase phase;

    nq_segment segment; /* that is on offer */
    nq_tokens tokens;   /* its tokens; a notation that looks ahead has those of a later segment here */
    nq_cursor before;
    nq_cursor after; /* of the segment; a notation moves it to the end of its board */
    bool taken;      /* some notation has read the segment */
    /* A notation that has looked far ahead in vain notes how far, or each line of a long table would cost as much. */
    uint64_t no_board_before, no_long_list_before;

    /* What is known of the file. */
    int n;                /* negative if unknown */
    bool n_is_stated;     /* by the user or by a line of the file, and not only by the size of a board */
    int lone_number;      /* on a line above the first board, or 0. It may be N, or the number of solutions */
    uint64_t size_line;   /* the line that gives N, or 0 */
    nq_notation notation; /* of its first board */
    wchar_t free_cell;    /* of its grids, or 0 if there are none */
    uint64_t numbers;     /* for NQ_LAST_RESORT: how many the whole file has */
    bool has_one_line;    /* for NQ_LAST_RESORT: the file has no other than this */
    bool may_be_empty;    /* it is a list, or a picture, even if no board is in it */

    nq_diagram board; /* that is being read */
    size_t queen_room;
    struct nq_grid_memory *grid;
} nq_reader;

/* Each is called for the segment on offer. If it does not begin a board, nothing changes. */
typedef nq_status nq_notation_reader(nq_reader *r, nq_error *err);
nq_notation_reader nq_read_svg, nq_read_csplib, nq_read_fen, nq_read_model, nq_read_digits, nq_read_pairs,
    nq_read_column_lines, nq_read_columns;

/* A grid needs no tokens, and gets segments that are cut NQ_BY_ROWS. The second refuses a row that has no others. */
nq_notation_reader nq_read_grid, nq_refuse_stray_row;
void nq_grid_memory_free(struct nq_grid_memory *memory);

/* Begins a board at that place. It has so many of some unit, such as "queen", which must be N if that is known. In the
 * survey it gives NQ_STOPPED. */
nq_status nq_begin_board(nq_reader *r, nq_notation notation, int64_t size, const char *unit, nq_place place,
                         nq_error *err);

/* The square is on the board. */
nq_status nq_add_queen(nq_reader *r, int row, int column, uint64_t line, nq_error *err);

/* Hands the board over. */
nq_status nq_end_board(nq_reader *r, nq_error *err);

/* For a notation that looks ahead: moves to the next segment, and reads its tokens. There are none at the end. */
nq_status nq_look_ahead(nq_reader *r, nq_cursor *cursor, nq_segment *segment, nq_error *err);

/* The status for what is meant as a board, but is none. */
static inline nq_status nq_fault(const nq_reader *r)
{
    return r->reading.is_list ? NQ_ERR_CHECK : NQ_ERR_INPUT;
}

#define nq_fail_board(r, place, err, ...) nq_fail_at(&(r)->text, place, err, nq_fault(r), __VA_ARGS__)

static inline const wchar_t *nq_segment_chars(const nq_reader *r, const nq_segment *segment)
{
    return nq_text_at(&r->text, segment->place.offset);
}

static inline nq_place nq_token_place(const nq_reader *r, const nq_segment *segment, const nq_token *token)
{
    return nq_text_move(&r->text, segment->place, token->at);
}

/* Fails on a token that stands among those of a board. `wanted` is what belongs there, such as "a number". */
nq_status nq_refuse_token(nq_reader *r, const nq_segment *segment, const nq_token *token, const char *wanted,
                          nq_error *err);

/* Fails on a row or a column, as it was written, that is not on the board. `lines` is "rows" or "columns", and `least`
 * is the least column of its board. */
nq_status nq_refuse_number(const nq_reader *r, nq_place place, const char *lines, int number, int least, nq_error *err);
