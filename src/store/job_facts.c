#include "store/job_facts.h"

#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "os/json.h"
#include "os/process.h"
#include "schedule/record.h"

/* A member of one of the structs, and its name in a line. A list of them ends in one without a name. */
typedef struct {
    const char *name;
    enum { TEXT, INTEGER, REAL } type; /* const char *, uint64_t or double */
    size_t offset;
} field;

static const field START[] = {{"job", TEXT, offsetof(nq_job_start, job)},
                              {"began_us", INTEGER, offsetof(nq_job_start, began_us)},
                              {"slurm_job", TEXT, offsetof(nq_job_start, slurm_job)},
                              {"slurm_cluster", TEXT, offsetof(nq_job_start, slurm_cluster)},
                              {"host", TEXT, offsetof(nq_job_start, host)},
                              {"pid", INTEGER, offsetof(nq_job_start, pid)},
                              {"ranks", INTEGER, offsetof(nq_job_start, ranks)},
                              {"version", TEXT, offsetof(nq_job_start, version)},
                              {"commit", TEXT, offsetof(nq_job_start, commit)},
                              {"compiler", TEXT, offsetof(nq_job_start, compiler)},
                              {"mpi", TEXT, offsetof(nq_job_start, mpi)},
                              {0}};

static const field THREADS[] = {{"threads", INTEGER, offsetof(nq_job_hosts, threads)}, {0}};

static const field HOST[] = {
    {"host", TEXT, offsetof(nq_job_host, host)},          {"ranks", INTEGER, offsetof(nq_job_host, ranks)},
    {"threads", INTEGER, offsetof(nq_job_host, threads)}, {"cpu", TEXT, offsetof(nq_job_host, cpu)},
    {"kernel", TEXT, offsetof(nq_job_host, kernel)},      {"commit", TEXT, offsetof(nq_job_host, commit)},
    {"compiler", TEXT, offsetof(nq_job_host, compiler)},  {0}};

static const field ALIVE[] = {{"alive_us", INTEGER, offsetof(nq_job_facts, alive_us)}, {0}};

static const field END[] = {
    {"ended_us", INTEGER, offsetof(nq_job_end, ended_us)}, {"ending", TEXT, offsetof(nq_job_end, ending)},
    {"cause", TEXT, offsetof(nq_job_end, cause)},          {"units", INTEGER, offsetof(nq_job_end, units)},
    {"cpu_seconds", REAL, offsetof(nq_job_end, cpu_s)},    {0}};

static json_t *to_json(const field *fields, const void *from)
{
    json_t *object = json_object();
    for (const field *f = fields; f->name; f++) {
        const void *member = (const char *)from + f->offset;
        nq_json_set(&object, f->name,
                    f->type == TEXT      ? nq_json_text(*(const char *const *)member)
                    : f->type == INTEGER ? nq_json_integer(*(const uint64_t *)member)
                                         : json_real(*(const double *)member));
    }
    return object;
}

/* Takes the reference. */
static char *to_line(json_t *object)
{
    char *line = object ? json_dumps(object, NQ_JSON_FLAGS) : NULL;
    json_decref(object);
    return line;
}

char *nq_job_start_line(const nq_job_start *start)
{
    return to_line(to_json(START, start));
}

char *nq_job_hosts_line(const nq_job_hosts *hosts)
{
    json_t *object = to_json(THREADS, hosts), *items = json_array();
    for (size_t i = 0; i < hosts->count; i++)
        nq_json_append(&items, to_json(HOST, &hosts->items[i]));
    nq_json_set(&object, "hosts", items);
    return to_line(object);
}

char *nq_job_claims_line(const nq_ranges *claims)
{
    json_t *pairs = json_array();
    for (size_t i = 0; i < claims->count; i++)
        nq_json_append(&pairs, json_pack("[II]", (json_int_t)claims->items[i].begin, (json_int_t)claims->items[i].end));
    return to_line(json_pack("{so}", "claims", pairs));
}

char *nq_job_alive_line(uint64_t alive_us)
{
    return to_line(to_json(ALIVE, &(nq_job_facts){.alive_us = alive_us}));
}

char *nq_job_end_line(const nq_job_end *end)
{
    return to_line(to_json(END, end));
}

static bool replace_text(char **member, const char *text)
{
    free(*member);
    *member = text ? strdup(text) : NULL;
    return *member || !text;
}

/* Sets the members that the object names, and leaves the others. False when out of memory. */
static bool from_json(const field *fields, void *to, const json_t *object)
{
    bool fine = true;
    for (const field *f = fields; f->name; f++) {
        const json_t *value = json_object_get(object, f->name);
        void *member = (char *)to + f->offset;
        if (value && f->type == TEXT)
            fine &= replace_text(member, json_string_value(value));
        else if (value && f->type == INTEGER)
            *(uint64_t *)member = (uint64_t)NQ_MAX(json_integer_value(value), 0);
        else if (value)
            *(double *)member = json_number_value(value);
    }
    return fine;
}

static void free_texts(const field *fields, void *of)
{
    for (const field *f = fields; f->name; f++)
        if (f->type == TEXT)
            replace_text((void *)((char *)of + f->offset), NULL);
}

void nq_job_facts_drop_hosts(nq_job_facts *facts)
{
    for (size_t i = 0; i < facts->hosts.count; i++)
        free_texts(HOST, &facts->hosts.items[i]);
    free(facts->hosts.items);
    facts->hosts = (nq_job_hosts){.threads = facts->hosts.threads};
}

void nq_job_facts_free(nq_job_facts *facts)
{
    free_texts(START, &facts->start);
    free_texts(END, &facts->end);
    nq_job_facts_drop_hosts(facts);
}

static bool read_hosts(nq_job_facts *facts, const json_t *items)
{
    if (!json_is_array(items))
        return true;
    nq_job_facts_drop_hosts(facts);
    nq_job_hosts *hosts = &facts->hosts;
    bool fine = (hosts->items = calloc(json_array_size(items) + 1, sizeof *hosts->items)) != NULL;
    for (; fine && hosts->count < json_array_size(items); hosts->count++)
        fine = from_json(HOST, &hosts->items[hosts->count], json_array_get(items, hosts->count));
    return fine;
}

static bool read_claims(nq_ranges *claims, const json_t *pairs)
{
    json_int_t begin, end;
    for (size_t i = 0; i < json_array_size(pairs); i++)
        if (!json_unpack(json_array_get(pairs, i), "[II]", &begin, &end) &&
            !nq_ranges_add(claims, (nq_range){begin, end}))
            return false;
    return true;
}

/* Most of a long log is such lines, and they hold nothing else. */
static bool is_claims_line(const char *line, size_t length)
{
    static const char beginning[] = "{\"claims\"";
    return length >= strlen(beginning) && !memcmp(line, beginning, strlen(beginning));
}

nq_status nq_job_facts_read(nq_job_facts *facts, nq_ranges *claims, const char *line, size_t length, nq_error *err)
{
    if (!claims && is_claims_line(line, length))
        return NQ_OK;
    json_t *object;
    NQ_TRY(nq_json_parse(line, length, &object, err));
    bool fine = from_json(START, &facts->start, object) && from_json(THREADS, &facts->hosts, object) &&
                read_hosts(facts, json_object_get(object, "hosts")) && from_json(ALIVE, facts, object) &&
                from_json(END, &facts->end, object) &&
                (!claims || read_claims(claims, json_object_get(object, "claims")));
    json_decref(object);
    return fine ? NQ_OK : nq_fail_memory(err);
}

bool nq_job_seems_at_work(const nq_job_facts *facts)
{
    const nq_job_start *start = &facts->start;
    double silent_s = nq_unix_time_s() - (double)NQ_MAX(start->began_us, facts->alive_us) / 1e6;
    if (!start->host || facts->end.ended_us || silent_s >= 3 * NQ_SIGN_OF_LIFE_S)
        return false;
    char own_host[NQ_HOST_CHARS];
    nq_host_name(own_host, sizeof own_host);
    return strcmp(start->host, own_host) != 0 || nq_process_is_alive((pid_t)start->pid);
}
