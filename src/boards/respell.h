/* Programs have many spellings for a list and its items. These functions rewrite the rarer ones as the usual one. They
 * change the text itself and pad it with spaces, so that messages still give the right line and column. */
#pragma once

#include "boards/text.h"

/* At a character within brackets, which so many others of its item come before:
 *
 *     \u265b  becomes the queen      true  1      1.0  1      np.int64(3)  3 */
void nq_respell_item(nq_text *text, uint64_t offset, size_t before, bool in_string);

/* At an opening bracket, which may hold no list. Gives the character that is there afterwards.
 *
 *     q[2] = 4  becomes  q_2 = 4      [ ][Q][ ]  becomes  | |Q| | */
wchar_t nq_respell_brackets(nq_text *text, uint64_t offset, wchar_t previous, int depth);
