#include "cli/output/say.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

static bool status_shown;

void nq_say_status(const char *text)
{
    if (status_shown || *text)
        fprintf(stderr, "\r%s\033[K", text);
    status_shown = *text;
}

void nq_say(const char *format, ...)
{
    char text[16384]; /* whole, so that it leaves in one write */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    nq_say_status("");
    fprintf(stderr, "nqueens-mpi: %s\n", text);
}

nq_status nq_flush_results(nq_error *err)
{
    return fflush(stdout) || ferror(stdout) ? nq_fail_errno(err, "cannot write to standard output") : NQ_OK;
}

nq_status nq_print_json(json_t *value, nq_error *err)
{
    if (!value)
        return nq_fail_memory(err);
    json_dumpf(value, stdout, NQ_JSON_FLAGS);
    json_decref(value);
    putchar('\n');
    return nq_flush_results(err);
}
