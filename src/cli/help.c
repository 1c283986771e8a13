#include "cli/help.h"

#include <stdio.h>
#include <string.h>

#include "cli/commands/table.h"

static const char *const headings[] = {
    [NQ_KEEPING] = "Keeping a run", [NQ_WHICH_SOLUTIONS] = "Which solutions", [NQ_NOTATION] = "Notation",
    [NQ_OUTPUT] = "Output",         [NQ_PLANNING] = "Planning with estimate", [NQ_CHECKING] = "Checking with verify",
    [NQ_TUNING] = "Tuning"};

/* What the help of a topic says of an option under a heading, or NULL. */
static const char *text_of(const nq_option *option, nq_command topic, nq_heading heading)
{
    bool for_all = topic == NQ_HELP, has_own = option->estimate_help;
    if (!for_all && !(option->commands >> topic & 1))
        return NULL;
    if (has_own && heading == NQ_PLANNING && (for_all || topic == NQ_ESTIMATE))
        return option->estimate_help;
    return heading == option->heading && !(has_own && topic == NQ_ESTIMATE) ? option->help : NULL;
}

static void print_option(const nq_option *option, const char *text)
{
    nq_short_text letter = {""}, label;
    if (option->letter)
        snprintf(letter.text, sizeof letter.text, "-%c, ", option->letter);
    bool optional = option->flags & NQ_VALUE_IS_OPTIONAL;
    snprintf(label.text, sizeof label.text, "%.4s--%s%s%s%s", letter.text, option->name, optional ? "[=" : " ",
             option->value ? option->value : "", optional ? "]" : "");
    nq_names choices = option->help_choices ? option->help_choices : option->choices;
    printf("  %-22s %s%s\n", label.text, text, choices ? nq_names_text(choices).text : "");
}

static void print_options(nq_command topic)
{
    for (nq_heading heading = 0; heading < NQ_HEADINGS; heading++)
        for (int row = 0, printed = 0; nq_option_at(row); row++) {
            const char *text = text_of(nq_option_at(row), topic, heading);
            if (text && !printed++)
                printf("\n%s:\n", headings[heading]);
            if (text)
                print_option(nq_option_at(row), text);
        }
}

static void print_values_of(const nq_option *option)
{
    for (int i = 0; option->choices && option->choices(i); i++)
        printf(" %s", option->choices(i));
    if (!strcmp(option->value, "FILE") || !strcmp(option->value, "DIR"))
        printf(" %s", option->value);
    putchar('\n');
}

void nq_print_values(void)
{
    const nq_option *option;
    for (int row = 0; (option = nq_option_at(row)); row++) {
        if (!option->value)
            continue;
        printf("--%s%s", option->name, option->flags & NQ_VALUE_IS_OPTIONAL ? "=" : "");
        print_values_of(option);
        if (option->letter) {
            printf("-%c", option->letter);
            print_values_of(option);
        }
    }
    fputs("help", stdout);
    for (int command = 0; command < NQ_HELP; command++)
        printf(" %s", nq_command_name(command));
    putchar('\n');
    for (int command = 0; command < NQ_HELP; command++)
        if (nq_command_spec_of(command)->completes)
            printf("%s %s\n", nq_command_name(command), nq_command_spec_of(command)->completes);
}

void nq_print_help(nq_command topic)
{
    const nq_command_spec *spec = nq_command_spec_of(topic);
    fputs(spec->usage, stdout);
    for (nq_command command = 0; topic == NQ_HELP && command <= NQ_HELP; command++)
        printf("%s%s", command ? "" : "\n", nq_command_spec_of(command)->overview);
    printf("\nExamples:\n%s", spec->examples);
    print_options(topic);
    puts(topic == NQ_CHECK ? "\nExit codes: 0 each board is a solution and none repeats, even if some are\n"
                             "missing; 3 if not; 2 if the file holds no board, or cannot be read."
                           : "\nExit codes: 0 done; 1 failed; 2 wrong usage or input; 3 a result failed a check;\n"
                             "75 stopped early and can be resumed.");
}
