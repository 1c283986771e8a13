#include "cli/output/shell.h"

#include <string.h>

void nq_put_shell_word(FILE *stream, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_@%+=:,./-";
    if (*word && !word[strspn(word, plain)]) {
        fprintf(stream, " %s", word);
        return;
    }
    fputs(" '", stream);
    for (int control_bytes = 0; *word; word++) {
        control_bytes = control_bytes > 1 ? 1 : nq_control_bytes(word);
        if (control_bytes)
            fprintf(stream, "'$'\\%03o''", (unsigned char)*word);
        else if (*word == '\'')
            fputs("'\\''", stream);
        else
            fputc(*word, stream);
    }
    fputc('\'', stream);
}

bool nq_is_replaced_by_grid(const nq_options *options, const nq_option *option)
{
    return options->piped_board && option->flags & NQ_READS_FILE;
}

void nq_put_piped_board(FILE *stream, const nq_options *options)
{
    if (!options->piped_board)
        return;
    fputs(" --grid", stream);
    nq_put_shell_word(stream, options->piped_board);
}
