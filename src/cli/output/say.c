#include "cli/output/say.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

static atomic_bool status_shown;

void nq_say_status(const char *text)
{
    if (status_shown || *text)
        fprintf(stderr, "\r%s\033[K", text);
    status_shown = *text;
}

static void disarm(char *text)
{
    for (; *text; text++)
        memset(text, '?', nq_control_bytes(text));
}

void nq_say(const char *format, ...)
{
    char text[16384]; /* whole, so that it leaves in one write */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    disarm(text);
    nq_say_status("");
    fprintf(stderr, "nqueens-mpi: %s\n", text);
}

nq_path nq_shown_path(const char *path)
{
    nq_path shown = nq_path_of("%s", path);
    disarm(shown.text);
    return shown;
}

void nq_print_numbers(const nq_ranges *numbers)
{
    for (size_t i = 0; i < numbers->count; i++) {
        printf("%s%" PRIu64, i ? "," : "", numbers->items[i].begin);
        if (nq_range_size(numbers->items[i]) > 1)
            printf("-%" PRIu64, numbers->items[i].end - 1);
    }
}

nq_status nq_flush_results(nq_error *err)
{
    return fflush(stdout) || ferror(stdout) ? nq_fail_errno(err, "cannot write to standard output") : NQ_OK;
}
