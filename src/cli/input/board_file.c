#include "cli/input/board_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "cli/input/unicode.h"

enum { MOST_BYTES = 1 << 20 };

typedef struct {
    const char *name;
    nq_text_reader text;
    nq_cells *board;
    int wanted;       /* N, or negative */
    int rows, column; /* finished rows, and cells of the next */
    int last_line;    /* of the last finished row */
    bool json;
} parser;

#define FAIL_AT(p, line, column, err, format, ...) \
    nq_fail(err, NQ_ERR_INPUT, "%s, line %d, column %d: " format, (p)->name, line, column, __VA_ARGS__)
#define FAIL_HERE(p, err, ...) FAIL_AT(p, (p)->text.line, (p)->text.column, err, __VA_ARGS__)

static nq_status add_cell(parser *p, char cell, nq_error *err)
{
    int n = p->board->n;
    if (p->rows && p->rows == n)
        return FAIL_HERE(p, err, "a board of %d columns has only %d rows, and a file only one board", n, n);
    if (p->rows && p->column == n)
        return FAIL_HERE(p, err, "this row is longer than the first, which has %d cells", n);
    if (p->column == p->wanted)
        return FAIL_HERE(p, err, "this row has more cells than N=%d", p->wanted);
    if (p->column == NQ_MAX_N)
        return FAIL_HERE(p, err, "this row has more than %d cells, the largest N", NQ_MAX_N);
    p->board->cells[p->rows * n + p->column++] = cell;
    return NQ_OK;
}

/* The text is at what ends the row. */
static nq_status end_row(parser *p, int column, nq_error *err)
{
    if (!p->column)
        return NQ_OK;
    if (p->rows && p->column != p->board->n)
        return FAIL_AT(p, p->text.line, column, err, "this row has %d cells, but the first has %d", p->column,
                       p->board->n);
    if (p->wanted >= 0 && p->column != p->wanted)
        return FAIL_AT(p, p->text.line, column, err, "this row has %d cells, but N=%d", p->column, p->wanted);
    p->board->n = p->column;
    p->column = 0;
    p->rows++;
    p->last_line = p->text.line;
    return NQ_OK;
}

static bool is_quote(int32_t point)
{
    return point == '"' || point == '\'' || (point >= 0x2018 && point <= 0x201e); /* curly ones too */
}

static bool is_space(int32_t point)
{
    return point == ' ' || point == '\t' || point == '\f' || point == 0xa0 || (point >= 0x2000 && point <= 0x200b) ||
           point == 0x202f || point == 0x3000;
}

/* The cells that a character stands for, or NULL. */
static const char *cells_of(int32_t point)
{
    switch (point) {
    case '.':
        return ".";
    case 0x2026: /* the ellipsis that word processors make of three dots */
        return "...";
    case 'Q':
    case 'q':
    case 0x2655: /* the chess queens */
    case 0x265b:
        return "Q";
    case 'x':
    case 'X':
        return "x";
    default:
        return NULL;
    }
}

static nq_status take(parser *p, int32_t point, nq_error *err)
{
    const char *cells = cells_of(point);
    if (cells) {
        for (; *cells; cells++)
            NQ_TRY(add_cell(p, *cells, err));
        return NQ_OK;
    }
    /* In a JSON array each string is a row. Elsewhere quotes are a spreadsheet's, and mean nothing. */
    p->json |= point == '[' && !p->rows && !p->column;
    if (point == '\n' || (p->json && is_quote(point)))
        return end_row(p, p->text.column, err);
    if (is_space(point) || is_quote(point) || point == ',' || point == ';' ||
        (p->json && (point == '[' || point == ']')))
        return NQ_OK;
    if (point > ' ' && point <= '~')
        return FAIL_HERE(p, err, "unknown character '%c'; a cell is Q (placed), . (free) or x (forbidden)",
                         (char)point);
    return FAIL_HERE(p, err, "unknown character U+%04X; a cell is Q (placed), . (free) or x (forbidden)",
                     (unsigned)point);
}

/* Beside '#': two slashes, and the fence around a board that was copied from Markdown. */
static bool begins_comment(int32_t point, nq_text_reader rest)
{
    return point == '#' || ((point == '/' || point == '`') && nq_text_next(&rest) == point);
}

nq_status nq_board_parse(const char *name, const void *data, size_t bytes, int n, nq_cells *board, nq_error *err)
{
    *board = (nq_cells){0};
    parser p = {.name = name, .text = nq_text_open(data, bytes), .board = board, .wanted = n};
    bool comment = false;
    for (int32_t point; (point = nq_text_next(&p.text)) != NQ_END_OF_TEXT;) {
        if (!comment && begins_comment(point, p.text)) {
            NQ_TRY(end_row(&p, p.text.column, err));
            comment = true;
        }
        comment &= point != '\n';
        if (!comment)
            NQ_TRY(take(&p, point, err));
    }
    NQ_TRY(end_row(&p, p.text.column + 1, err));
    if (!p.rows && n)
        return FAIL_AT(&p, 1, 1, err, "%s", "there is no board in it");
    if (p.rows < board->n)
        return FAIL_AT(&p, p.last_line + 1, 1, err, "the board ends after %d rows, but has %d columns", p.rows,
                       board->n);
    return NQ_OK;
}

static nq_status read_stream(const char *name, FILE *stream, int n, nq_cells *board, nq_error *err)
{
    char *data = malloc(MOST_BYTES + 1);
    if (!data)
        return nq_fail_memory(err);
    size_t bytes = fread(data, 1, MOST_BYTES + 1, stream);
    nq_status status = NQ_ERR_INPUT;
    if (ferror(stream))
        nq_error_set(err, errno, "cannot read the board %s", name);
    else if (bytes > MOST_BYTES)
        nq_error_set(err, 0, "%s is larger than 1 MiB, far too large for a board", name);
    else
        status = nq_board_parse(name, data, bytes, n, board, err);
    free(data);
    return status;
}

nq_status nq_board_read(const char *path, int n, nq_cells *board, nq_error *err)
{
    if (!strcmp(path, "-"))
        return read_stream("standard input", stdin, n, board, err);
    FILE *stream = fopen(path, "rbe");
    if (!stream) {
        nq_error_set(err, errno, "cannot read the board %s", path);
        return NQ_ERR_INPUT;
    }
    nq_status status = read_stream(path, stream, n, board, err);
    fclose(stream);
    return status;
}
