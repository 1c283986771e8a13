#include "core/team.h"

#include <stdlib.h>

/* A team of this size gets a second copy, so that its first threads go on to the next stretch while its last finish. */
enum { LARGE_TEAM = 4 };

struct nq_teams {
    const nq_method_spec *method;
    nq_needs needs;
    int threads, count;
    void *tables[];
};

nq_needs nq_needs_of(const nq_problem *problem)
{
    const nq_method_spec *method = nq_problem_spec(problem);
    return (nq_needs){method->counter_size + (method->table_bytes ? method->table_bytes(problem) : 0),
                      method->sharing ? method->sharing(problem) : (nq_sharing){.team_threads = 1}};
}

static int team_count(nq_needs needs, int threads)
{
    return (threads - 1) / needs.sharing.team_threads + 1;
}

static int wanted_copies(nq_needs needs, int threads)
{
    return threads / team_count(needs, threads) >= LARGE_TEAM ? 2 : 1;
}

int nq_team_of(nq_needs needs, int threads, int thread)
{
    return thread * team_count(needs, threads) / threads;
}

uint64_t nq_shared_bytes(nq_needs needs, int threads)
{
    return needs.sharing.copy_bytes * team_count(needs, threads) * wanted_copies(needs, threads);
}

uint64_t nq_threads_bytes(nq_needs needs, int threads)
{
    return needs.thread_bytes * threads + nq_shared_bytes(needs, threads);
}

nq_teams *nq_teams_create(const nq_problem *problem, int threads, uint64_t shared_bytes)
{
    const nq_method_spec *method = nq_problem_spec(problem);
    nq_needs needs = {.sharing = method->sharing ? method->sharing(problem) : (nq_sharing){.team_threads = 1}};
    int count = team_count(needs, threads);
    int copies = shared_bytes < nq_shared_bytes(needs, threads) ? 1 : wanted_copies(needs, threads);
    nq_teams *teams = calloc(1, sizeof *teams + count * sizeof *teams->tables);
    if (!teams)
        return NULL;
    *teams = (nq_teams){method, needs, threads, count};
    for (int team = 0; method->sharing && team < count; team++) {
        teams->tables[team] = method->share(problem, copies, NQ_MIN(shared_bytes / count, needs.sharing.copy_bytes));
        if (!teams->tables[team]) {
            nq_teams_free(teams);
            return NULL;
        }
    }
    return teams;
}

void nq_teams_free(nq_teams *teams)
{
    for (int team = 0; teams && team < teams->count && teams->tables[team]; team++)
        teams->method->unshare(teams->tables[team]);
    free(teams);
}

void *nq_teams_tables(const nq_teams *teams, int thread)
{
    return teams->tables[nq_team_of(teams->needs, teams->threads, thread)];
}
