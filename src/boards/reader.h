/* Reads boards as people type them and as solvers print them. docs/boards.md lists the notations.
 *
 * One rule holds throughout: nothing that could be a cell or a queen is dropped in silence. It is read, or it is an
 * error, or its line is counted among those that were passed over. */
#pragma once

#include <stdio.h>
#include <wchar.h>

#include "base/error.h"
#include "base/listener.h"
#include "boards/diagram.h"

/* The characters of --cells for a placed queen, a free cell and perhaps a forbidden one, and a 0. */
typedef wchar_t nq_alphabet[4];

/* How a file is to be read. */
typedef struct {
    int n; /* that the boards must have, or negative for any */
    bool one_based;
    nq_alphabet cells; /* empty if the file is to show its own */
    /* For `check`: the file may hold any number of boards, and they are meant as solutions. What is wrong with one is
     * then NQ_ERR_CHECK. Otherwise it holds one board, which may lack queens. */
    bool is_list;
    nq_status (*take)(void *context, const nq_diagram *board, nq_error *err); /* the board lasts until it returns */
    void *context;
    nq_listener listener; /* for what is read one way, but may have been meant in another */
} nq_reading;

/* The lines that were passed over, as they hold no board. Blank lines and comments are not among them. */
typedef struct {
    uint64_t count, first;
    uint64_t wordless; /* the first that has no word, and so is no title or remark; or 0 */
} nq_other_lines;

/* Gives each board of a file to the reading. The path "-" is standard input. If there is a stream, that is read in its
 * place. Errors begin with the name, the line and the column. */
nq_status nq_boards_read(const char *path, FILE *stream, const nq_reading *reading, nq_other_lines *others,
                         nq_error *err);

/* What messages call that file. */
const char *nq_board_file_name(const char *path);
