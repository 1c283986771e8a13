#include "cli/input/board_file.h"

#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/input/encoding.h"

enum { MOST_BYTES = 1 << 20, BYTE_ORDER_MARK = 0xfeff, DOS_END_OF_FILE = 0x1a };

/* The one character that stands for all of its kind: any space, any quote, any separator. */
static wchar_t plain_form(wchar_t c)
{
    if (c == '\t' || c == '\f' || c == 0xa0 || (c >= 0x2000 && c <= 0x200b) || c == 0x202f || c == 0x3000)
        return ' ';
    if (c == '\'' || (c >= 0x2018 && c <= 0x201e)) /* the curly quotes of word processors */
        return '"';
    return c == ';' ? ',' : c == '\r' ? '\n' : c;
}

/* Beside '#': two slashes, and the fence around a board that was copied from Markdown. */
static bool begins_comment(const wchar_t *at)
{
    return at[0] == '#' || ((at[0] == '/' || at[0] == '`') && at[1] == at[0]);
}

/* Takes out comments, byte order marks and the CR of a CRLF, and gives the rest its plain form. Whatever stays keeps
 * its line and its column. */
static void tidy(nq_text *text)
{
    wchar_t *to = text->characters, *end = to + text->length;
    bool comment = false;
    for (const wchar_t *at = to; at < end; at++) {
        wchar_t c = plain_form(*at);
        comment = c != '\n' && (comment || begins_comment(at));
        if (!comment && c != BYTE_ORDER_MARK && !(at[0] == '\r' && at[1] == '\n') &&
            !(c == DOS_END_OF_FILE && at + 1 == end))
            *to++ = c;
    }
    *to = 0;
    text->length = to - text->characters;
}

/* Moves the builder's position past a character. */
static void pass(nq_board_builder *b, wchar_t c)
{
    b->line += c == '\n';
    b->column = c == '\n' ? 1 : b->column + 1;
}

/* Quotes and commas are a spreadsheet's, and mean nothing. */
static nq_status read_grid(nq_board_builder *b, nq_text text, nq_error *err)
{
    for (const wchar_t *at = text.characters; at < text.characters + text.length; pass(b, *at++))
        if (*at == '\n')
            NQ_TRY(nq_board_builder_end_row(b, err));
        else if (*at != ' ' && *at != '"' && *at != ',')
            NQ_TRY(nq_board_builder_add(b, *at, err));
    return NQ_OK;
}

static void pass_quote(nq_board_builder *b, const wchar_t **at)
{
    for (bool quote = false; !quote && **at; pass(b, *(*at)++))
        quote = **at == '"';
}

/* Jansson does not say where a value stood, so *at follows along in the text, from one quote to the next. */
static nq_status read_json_row(nq_board_builder *b, const json_t *row, const wchar_t **at, nq_error *err)
{
    if (!json_is_string(row))
        return nq_fail_in_board(b, err, "%s", "a board in JSON is an array with a string for each row");
    pass_quote(b, at);
    nq_text cells;
    NQ_TRY(nq_text_decode(json_string_value(row), json_string_length(row), &cells, err));
    nq_status status = read_grid(b, cells, err);
    *at += cells.length;
    free(cells.characters);
    NQ_TRY(status);
    NQ_TRY(nq_board_builder_end_row(b, err));
    pass_quote(b, at);
    return NQ_OK;
}

/* The rows stand in one array, which `list` prints inside another. */
static nq_status read_json_rows(nq_board_builder *b, const json_t *array, const wchar_t **at, nq_error *err)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        NQ_TRY(json_is_array(item) ? read_json_rows(b, item, at, err) : read_json_row(b, item, at, err));
    }
    return NQ_OK;
}

static nq_status read_json(nq_board_builder *b, nq_text text, nq_error *err)
{
    for (wchar_t *comma = text.characters; (comma = wcschr(comma, ',')); comma++)
        if (wcschr(L"]", comma[1 + wcsspn(comma + 1, L" \n")]))
            *comma = ' '; /* other languages allow one after the last item */
    char *data;
    size_t bytes;
    NQ_TRY(nq_text_encode(text, &data, &bytes, err));
    json_error_t fault;
    json_t *root = json_loadb(data, bytes, 0, &fault);
    free(data);
    if (!root) {
        b->line = fault.line;
        b->column = fault.column;
        return nq_fail_in_board(b, err, "this begins as JSON, but is none: %s", fault.text);
    }
    nq_status status = read_json_rows(b, root, &(const wchar_t *){text.characters}, err);
    json_decref(root);
    return status;
}

nq_status nq_board_parse(const char *name, const void *data, size_t bytes, int n, nq_cells *board, nq_error *err)
{
    *board = (nq_cells){0};
    nq_text text;
    NQ_TRY(nq_text_decode(data, bytes, &text, err));
    tidy(&text);
    nq_board_builder builder = {.name = name, .wanted = n, .board = board, .line = 1, .column = 1};
    bool json = text.characters[wcsspn(text.characters, L" \n")] == '[';
    nq_status status = (json ? read_json : read_grid)(&builder, text, err);
    free(text.characters);
    return status == NQ_OK ? nq_board_builder_finish(&builder, err) : status;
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
