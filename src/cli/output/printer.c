#include "cli/output/printer.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "os/clock.h"

static const double LONGEST_DELAY_S = 0.05;

static bool flush(nq_printer *printer)
{
    if (!printer->failure && !nq_write_all(STDOUT_FILENO, printer->buffer, printer->size))
        printer->failure = errno;
    printer->size = 0;
    printer->flushed_s = nq_now_s();
    return !printer->failure;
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
    end = printer->format == NQ_FORMAT_COLUMNS ? nq_write_columns(end, columns, n)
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
    if (whole && printer->format == NQ_FORMAT_JSON) {
        printer->size = stpcpy(printer->buffer, printer->printed ? "]\n" : "[]\n") - printer->buffer;
        flush(printer);
    }
    errno = printer->failure;
    return errno && errno != EPIPE ? nq_fail_errno(err, "cannot write to standard output") : NQ_OK;
}
