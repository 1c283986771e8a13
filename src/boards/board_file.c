#include "boards/board_file.h"

#include <errno.h>
#include <string.h>

#include "boards/notations/notation.h"

static const char HASH_ADVICE[] = "# begins a comment; if it is a cell here, say so with --cells, as in --cells 'Q.#'";

static const wchar_t *past(const wchar_t *text, const wchar_t *characters)
{
    return text + wcsspn(text, characters);
}

/* The first that fits the text. A grid fits any. */
static const nq_notation *notation_of(const wchar_t *text)
{
    static const nq_notation *const notations[] = {&nq_svg_notation,     &nq_csplib_notation,  &nq_fen_notation,
                                                   &nq_squares_notation, &nq_columns_notation, &nq_grid_notation};
    const nq_notation *const *notation = notations;
    while (!(*notation)->fits(past(text, L" \n\",")))
        notation++;
    return *notation;
}

/* Where the digits begin of a first line such as "8" or "N = 8", if a board follows it. Otherwise NULL. */
static const wchar_t *find_size(const wchar_t *text)
{
    const wchar_t *digits = past(text, L" \n\",");
    bool named = *digits == 'N' || *digits == 'n';
    digits = named ? past(digits + 1, L" =:") : digits;
    const wchar_t *end = past(digits, L"0123456789"), *next = past(end, L" \n\",");
    if (end == digits || *digits == '0' || *past(end, L" \",") != '\n' || !*next)
        return NULL;
    /* "10" above "00" is a grid. */
    return named || !nq_is_digit(*next) || (ptrdiff_t)wcscspn(next, L"\n") > end - digits ? digits : NULL;
}

static nq_status read_size(nq_board_builder *b, nq_error *err)
{
    nq_source *source = b->source;
    const wchar_t *digits = find_size(source->at);
    if (!digits)
        return NQ_OK;
    while (source->at < digits)
        nq_source_advance(source);
    NQ_TRY(nq_board_builder_set_n(b, wcstol(digits, NULL, 10), err));
    nq_source_skip_to(source, L"\n");
    return NQ_OK;
}

static nq_status read_boards(nq_board_builder *b, nq_error *err)
{
    nq_source *source = b->source;
    if (!source->whole && !b->reading.is_list)
        return nq_fail(err, NQ_ERR_INPUT, "%s is larger than 1 MiB, far too large for a board", source->name);
    nq_source_refill(source);
    NQ_TRY(read_size(b, err));
    const nq_notation *notation = b->reading.cells[0] ? &nq_grid_notation : notation_of(source->at);
    /* A list of no solutions is "[]" or a picture; or it is nothing at all, but then only its N shows that. */
    bool may_be_empty = b->reading.is_list ? b->reading.n >= 0 || *past(source->at, L" \n") : !b->reading.n;
    NQ_TRY(notation->read(b, err));
    NQ_TRY(nq_board_builder_finish(b, err));
    if (b->boards || may_be_empty)
        return NQ_OK;
    return nq_fail_at(source, ((nq_place){1, 1}), err, NQ_ERR_INPUT, "there is no board in it%s",
                      b->reading.is_list ? "; to check a list that is meant to be empty, give its N before the file"
                                         : "");
}

nq_status nq_boards_parse(const char *name, FILE *stream, const nq_reading *reading, nq_error *err)
{
    nq_source source = {.name = name, .stream = stream, .kept = reading->cells};
    nq_board_builder builder = {.source = &source, .reading = *reading};
    nq_error cause = {""};
    nq_status status = nq_source_open(&source, &cause);
    if (status == NQ_OK)
        status = read_boards(&builder, &cause);
    nq_source_close(&source);
    if (source.status != NQ_OK)
        return nq_fail(err, source.status, "%s", source.error.message);
    if (status != NQ_OK && source.has_bare_comment && (status == NQ_ERR_INPUT || source.has_bare_comment_in_row))
        return nq_fail(err, NQ_ERR_INPUT, "%s. %s", cause.message, HASH_ADVICE);
    if (status == NQ_OK && source.has_bare_comment_in_row)
        nq_warn(&reading->listener, "%s: %s", name, HASH_ADVICE);
    return status == NQ_OK ? NQ_OK : nq_fail(err, status, "%s", cause.message);
}

const char *nq_board_file_name(const char *path)
{
    return strcmp(path, "-") != 0 ? path : "standard input";
}

nq_status nq_boards_read(const char *path, const nq_reading *reading, nq_error *err)
{
    FILE *stream = strcmp(path, "-") != 0 ? fopen(path, "rbe") : stdin;
    if (!stream) {
        nq_error_set(err, errno, "cannot read the board %s", path);
        return NQ_ERR_INPUT;
    }
    nq_status status = nq_boards_parse(nq_board_file_name(path), stream, reading, err);
    if (stream != stdin)
        fclose(stream);
    return status;
}
