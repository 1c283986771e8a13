#include "unit/saboteur.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/numbers.h"

static const unsigned file_calls[] = {
    SYS_openat,    SYS_close,   SYS_read,   SYS_pread64,    SYS_write,    SYS_lseek,      SYS_fsync,
    SYS_fdatasync, SYS_fcntl,   SYS_fstat,  SYS_newfstatat, SYS_statx,    SYS_statfs,     SYS_getdents64,
    SYS_truncate,  SYS_mkdirat, SYS_linkat, SYS_renameat,   SYS_unlinkat, SYS_readlinkat, SYS_faccessat,
#ifdef __x86_64__ /* which still has the older forms */
    SYS_stat,      SYS_mkdir,   SYS_link,   SYS_rename,     SYS_unlink,   SYS_readlink,   SYS_access,
#endif
};

enum { CALLS = NQ_LENGTH(file_calls), NOT_YET = -2 };

typedef struct {
    void (*work)(void *context);
    void *context;
    atomic_int listener;
} victim;

static void *run_victim(void *argument)
{
    victim *v = argument;
    struct sock_filter code[CALLS + 3] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr))};
    for (unsigned i = 0; i < CALLS; i++)
        code[1 + i] = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ, file_calls[i], (uint8_t)(CALLS - i), 0);
    code[CALLS + 1] = (struct sock_filter)BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW);
    code[CALLS + 2] = (struct sock_filter)BPF_STMT(BPF_RET, SECCOMP_RET_USER_NOTIF);
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    v->listener = (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER,
                               &(struct sock_fprog){NQ_LENGTH(code), code});
    if (v->listener >= 0)
        v->work(v->context);
    return NULL;
}

/* Answers until the last thread that has the filter is gone. */
static long answer_calls(int listener, sabotage plan)
{
    long calls = 0;
    for (struct pollfd waiting = {listener, POLLIN, 0}; poll(&waiting, 1, -1) > 0 && waiting.revents & POLLIN;) {
        struct seccomp_notif call = {0};
        if (ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call))
            continue;
        bool counts = !plan.only_locks || call.data.nr == SYS_fcntl;
        calls += counts;
        struct seccomp_notif_resp answer = {.id = call.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
        if (counts && (calls == plan.first || (plan.forever && calls > plan.first))) {
            answer = (struct seccomp_notif_resp){.id = call.id, .error = -plan.error};
            if (call.data.nr == SYS_close) /* Linux closes a descriptor even when it reports an error */
                syscall(SYS_close, call.data.args[0]);
        }
        ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
    }
    return calls;
}

static long answer_victim(sabotage plan, void (*work)(void *context), void *context)
{
    victim v = {work, context, NOT_YET};
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_victim, &v))
        return -1;
    while (v.listener == NOT_YET)
        nq_sleep(1e-5);
    long calls = v.listener < 0 ? -1 : answer_calls(v.listener, plan);
    pthread_join(thread, NULL);
    if (v.listener >= 0)
        close(v.listener);
    return calls;
}

/* Each call goes to this thread and back, which is several times as fast when both are on one CPU. */
long run_sabotaged(sabotage plan, void (*work)(void *context), void *context)
{
    cpu_set_t all, one;
    sched_getaffinity(0, sizeof all, &all);
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    long calls = answer_victim(plan, work, context);
    sched_setaffinity(0, sizeof all, &all);
    return calls;
}
