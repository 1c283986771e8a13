#include "os/build.h"

#include "commit.h"

const nq_build nq_this_build = {NQ_COMMIT, NQ_COMPILER};
