#pragma once

#include "core/kernel.h"

/* Checks each join cell by cell, for probes of every size. */
void check_cells(const nq_kernel *kernel);
