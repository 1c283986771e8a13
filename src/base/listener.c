#include "base/listener.h"

#include <stdarg.h>
#include <stdio.h>

void nq_tell(const nq_listener *listener, bool warning, const char *format, ...)
{
    char sentence[8192]; /* it may name a path */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence, sizeof sentence, format, arguments);
    va_end(arguments);
    if (listener->hear)
        listener->hear(listener->context, warning, sentence);
}
