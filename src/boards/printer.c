#include "boards/printer.h"

#include <errno.h>
#include <string.h>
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

static bool flush(nq_printer *printer)
{
    if (!printer->failure && !nq_write_all(STDOUT_FILENO, printer->buffer, printer->size))
        printer->failure = errno;
    printer->size = 0;
    return !printer->failure;
}

nq_status nq_fail_picture(nq_error *err)
{
    return nq_fail(err, NQ_ERR_INPUT, "a picture shows at most %d boards, and there are more; add --limit %d, or less",
                   NQ_MOST_PICTURED, NQ_MOST_PICTURED);
}

static char *write_row(char *to, int column, int n)
{
    memset(to, '.', NQ_MAX_N); /* what follows overwrites the rest, and a fixed length needs no call */
    to[column] = 'Q';
    return to + n;
}

static char *write_board(char *to, const uint8_t *columns, int n, bool first)
{
    if (!first)
        *to++ = '\n';
    for (int row = 0; row < n; row++) {
        to = write_row(to, columns[row], n);
        *to++ = '\n';
    }
    return to;
}

static char *write_json(char *to, const uint8_t *columns, int n, bool first)
{
    *to++ = first ? '[' : ',';
    *to++ = '[';
    for (int row = 0; row < n; row++) {
        if (row)
            *to++ = ',';
        *to++ = '"';
        to = write_row(to, columns[row], n);
        *to++ = '"';
    }
    *to++ = ']';
    return to;
}

/* Takes at most NQ_PRINTER_STEP solutions. */
static bool add(nq_printer *printer, const uint8_t *solutions, size_t count, int n)
{
    uint64_t limit = printer->format == NQ_FORMAT_SVG ? NQ_MIN(printer->limit, NQ_MOST_PICTURED + 1) : printer->limit;
    count = NQ_MIN(count, limit - printer->printed);
    char *end = printer->buffer + printer->size;
    if (printer->format == NQ_FORMAT_SVG)
        memcpy(printer->buffer + printer->printed * n, solutions, count * n);
    else if (printer->format == NQ_FORMAT_COLUMNS)
        end = nq_write_lines(end, solutions, count, n, printer->one_based);
    else
        for (size_t i = 0; i < count; i++)
            end = (printer->format == NQ_FORMAT_BOARD ? write_board : write_json)(end, solutions + i * n, n,
                                                                                  printer->printed + i == 0);
    printer->n = n;
    printer->size = end - printer->buffer;
    printer->printed += count;
    return printer->printed < limit && (printer->size < NQ_PRINTER_BYTES || flush(printer));
}

bool nq_printer_add(const uint8_t *columns, int n, void *context)
{
    nq_printer *printer = context;
    return (printer->least_only && !nq_solution_is_least(columns, n)) || add(printer, columns, 1, n);
}

bool nq_printer_add_batch(nq_printer *printer, const nq_batch *batch, int n)
{
    for (size_t first = 0; first < batch->count; first += NQ_PRINTER_STEP)
        if (!add(printer, batch->columns + first * n, NQ_MIN(batch->count - first, NQ_PRINTER_STEP), n))
            return false;
    return flush(printer);
}

nq_status nq_printer_end(nq_printer *printer, bool whole, nq_error *err)
{
    flush(printer);
    if (whole && printer->format == NQ_FORMAT_SVG) {
        if (printer->printed > NQ_MOST_PICTURED)
            return nq_fail_picture(err);
        nq_draw_picture(stdout, (const uint8_t *)printer->buffer, printer->n, (int)printer->printed,
                        printer->one_based);
        printer->failure = fflush(stdout) || ferror(stdout) ? errno : 0;
    }
    if (whole && printer->format == NQ_FORMAT_JSON) {
        printer->size = stpcpy(printer->buffer, printer->printed ? "]\n" : "[]\n") - printer->buffer;
        flush(printer);
    }
    errno = printer->failure;
    return errno && errno != EPIPE ? nq_fail_errno(err, "cannot write to standard output") : NQ_OK;
}
