#include "boards/printer.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "boards/column_line.h"
#include "boards/picture.h"
#include "core/board.h"
#include "os/files.h"

static const double LONGEST_DELAY_S = 0.05;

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
    printer->flushed_s = nq_now_s();
    return !printer->failure;
}

nq_status nq_fail_picture(nq_error *err)
{
    return nq_fail(err, NQ_ERR_INPUT, "a picture shows at most %d boards, and there are more; add --limit %d, or less",
                   NQ_MOST_PICTURED, NQ_MOST_PICTURED);
}

static char *write_row(char *to, int column, int n)
{
    memset(to, '.', n);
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

bool nq_printer_add(const uint8_t *columns, int n, void *context)
{
    nq_printer *printer = context;
    if (printer->least_only && !nq_solution_is_least(columns, n))
        return true;
    char *end = printer->buffer + printer->size;
    if (printer->format == NQ_FORMAT_SVG) {
        memcpy(printer->buffer + printer->printed * n, columns, n);
        printer->n = n;
        return ++printer->printed < NQ_MIN(printer->limit, NQ_MOST_PICTURED + 1);
    }
    end = printer->format == NQ_FORMAT_COLUMNS ? nq_write_numbers(end, columns, n, printer->one_based)
          : printer->format == NQ_FORMAT_BOARD ? write_board(end, columns, n, !printer->printed)
                                               : write_json(end, columns, n, !printer->printed);
    printer->size = end - printer->buffer;
    return ++printer->printed < printer->limit && (printer->size < NQ_PRINTER_BYTES || flush(printer));
}

bool nq_printer_flush_if_due(void *context)
{
    nq_printer *printer = context;
    return !printer->size || nq_now_s() - printer->flushed_s < LONGEST_DELAY_S || flush(printer);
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
