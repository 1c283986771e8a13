#include "cli/spelling.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

/* A slip adds a letter, drops one, changes one, or swaps two. */
static bool is_within(int slips, const char *name, const char *word)
{
    for (; *name && *name == tolower((unsigned char)*word); word++)
        name++;
    bool word_goes_on = *word && *word != '=';
    if (!slips || (!*name && !word_goes_on))
        return !*name && !word_goes_on;
    bool swapped = *name && word_goes_on && name[0] == word[1] && name[1] == word[0];
    return (word_goes_on && is_within(slips - 1, name, word + 1)) || (*name && is_within(slips - 1, name + 1, word)) ||
           (*name && word_goes_on && is_within(slips - 1, name + 1, word + 1)) ||
           (swapped && is_within(slips - 1, name + 2, word + 2));
}

const char *nq_nearest_name(nq_names names, const char *word)
{
    for (int slips = 1; slips <= (strcspn(word, "=") > 4 ? 2 : 1); slips++)
        for (int i = 0; names(i); i++)
            if (is_within(slips, names(i), word))
                return names(i);
    return NULL;
}
