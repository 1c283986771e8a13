/* Guesses what a misspelt command or option was meant to be. */
#pragma once

#include "base/text.h"

/* The name that a slip or two of the fingers would turn into the word, or NULL. An '=' ends the word. */
const char *nq_nearest_name(nq_names names, const char *word);
