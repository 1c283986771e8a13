#include "boards/printer.h"

#include <errno.h>
#include <unistd.h>

#include "boards/column_line.h"
#include "boards/picture.h"
#include "core/board.h"
#include "os/files.h"

_Static_assert((NQ_MOST_PICTURED + 1) * NQ_MAX_N < NQ_PRINTER_BYTES, "a picture must fit the buffer");

const char *nq_list_format_choice(int index)
{
    return ((const char *const[]){"columns", "board", "json", "svg", NULL})[index];
}

nq_status nq_fail_picture(nq_error *err)
{
    return nq_fail(err, NQ_ERR_INPUT, "a picture shows at most %d boards, and there are more; add --limit %d, or less",
                   NQ_MOST_PICTURED, NQ_MOST_PICTURED);
}

static char *write_row(char *to, int column, int n)
{
    memset(to, '.', NQ_MAX_N); /* a fixed length needs no call */
    to[column] = 'Q';
    return to + n;
}

/* In these two formats, each solution begins with the byte that separates it from the one before. */
static char *write_boards(char *to, const uint8_t *columns, size_t count, int n)
{
    for (; count; count--) {
        *to++ = '\n';
        for (int row = 0; row < n; row++) {
            to = write_row(to, *columns++, n);
            *to++ = '\n';
        }
    }
    return to;
}

static char *write_json(char *to, const uint8_t *columns, size_t count, int n)
{
    for (; count; count--) {
        *to++ = ',';
        *to++ = '[';
        for (int row = 0; row < n; row++) {
            *to++ = '"';
            to = write_row(to, *columns++, n);
            *to++ = '"';
            *to++ = ',';
        }
        to += n == 0;
        to[-1] = ']';
    }
    return to;
}

void nq_printer_begin(nq_printer *printer)
{
    const nq_writer writers[] = {[NQ_FORMAT_COLUMNS] = nq_line_writer(printer->one_based),
                                 [NQ_FORMAT_BOARD] = write_boards,
                                 [NQ_FORMAT_JSON] = write_json,
                                 [NQ_FORMAT_SVG] = nq_write_bytes};
    uint8_t diagonal[NQ_MAX_N];
    for (int row = 0; row < NQ_MAX_N; row++)
        diagonal[row] = (uint8_t)row;
    printer->write = writers[printer->format];
    printer->solution_bytes = printer->write(printer->buffer, diagonal, 1, printer->n) - printer->buffer;
    if (printer->format == NQ_FORMAT_SVG)
        printer->limit = NQ_MIN(printer->limit, NQ_MOST_PICTURED + 1);
}

static void put(nq_printer *printer, const char *text, size_t bytes)
{
    if (!printer->failure && !nq_write_all(STDOUT_FILENO, text, bytes))
        printer->failure = errno;
}

/* Takes what the writer has written. A picture is drawn only at the end. */
static bool put_solutions(nq_printer *printer, const char *text, size_t bytes)
{
    size_t separator = !printer->has_output && printer->format != NQ_FORMAT_COLUMNS;
    if (bytes && separator && printer->format == NQ_FORMAT_JSON)
        put(printer, "[", 1);
    if (bytes)
        put(printer, text + separator, bytes - separator);
    printer->has_output |= bytes > 0;
    return !printer->failure;
}

static bool flush(nq_printer *printer)
{
    size_t size = printer->size;
    printer->size = 0;
    return put_solutions(printer, printer->buffer, size);
}

bool nq_printer_add(const uint8_t *columns, int n, void *context)
{
    nq_printer *printer = context;
    if (printer->least_only && !nq_solution_is_least(columns, n))
        return true;
    printer->size = printer->write(printer->buffer + printer->size, columns, 1, n) - printer->buffer;
    return ++printer->printed < printer->limit && (printer->size < NQ_PRINTER_BYTES || flush(printer));
}

bool nq_printer_add_batch(nq_printer *printer, const nq_batch *batch)
{
    size_t count = NQ_MIN(batch->count, printer->limit - printer->printed);
    if (printer->format != NQ_FORMAT_SVG)
        put_solutions(printer, (const char *)batch->columns, count * printer->solution_bytes);
    else if (count)
        nq_write_bytes(printer->buffer + printer->printed * printer->n, batch->columns, count, printer->n);
    printer->printed += count;
    return printer->printed < printer->limit && !printer->failure;
}

nq_status nq_printer_end(nq_printer *printer, bool whole, nq_error *err)
{
    if (printer->format != NQ_FORMAT_SVG)
        flush(printer);
    if (whole && printer->format == NQ_FORMAT_SVG) {
        if (printer->printed > NQ_MOST_PICTURED)
            return nq_fail_picture(err);
        nq_draw_picture(stdout, (const uint8_t *)printer->buffer, printer->n, (int)printer->printed,
                        printer->one_based);
        printer->failure = fflush(stdout) || ferror(stdout) ? errno : 0;
    }
    if (whole && printer->format == NQ_FORMAT_JSON) {
        const char *end = printer->printed ? "]\n" : "[]\n";
        put(printer, end, strlen(end));
    }
    errno = printer->failure;
    return errno && errno != EPIPE ? nq_fail_errno(err, "cannot write to standard output") : NQ_OK;
}
