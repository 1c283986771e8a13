#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void nq_error_set(nq_error *err, int errnum, const char *format, ...)
{
    if (!err)
        return;
    int cause = errno;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
    size_t length = strlen(err->message);
    if (errnum)
        snprintf(err->message + length, sizeof err->message - length, ": %s", strerror(errnum));
    errno = cause;
}
