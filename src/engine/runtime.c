/* Linked into the search's builds of solutions: a fork server, and the counting of edges.
 *
 * It does nothing unless setter asks. sandbox/fork_server.rs and sandbox/counters.rs are the other
 * side. It compiles as C and as C++, and avoids functions such as `read`, whose names solutions
 * take for their own. */

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COUNTERS = 62, CONTROL = 63, EDGE_BITS = 14, MOST_SETTINGS = 4096 };

static uint64_t *counters;
static uint32_t previous_block;

/* The compiler calls this at the start of each basic block. */
#ifdef __cplusplus
extern "C"
#endif
void __sanitizer_cov_trace_pc(void) {
    /* An offset, since addresses differ between runs. */
    uint64_t place = (uintptr_t)__builtin_return_address(0) - (uintptr_t)&__sanitizer_cov_trace_pc;
    uint32_t block = (uint32_t)(place * 0x9e3779b97f4a7c15u >> (64 - EDGE_BITS));
    if (counters) counters[block ^ previous_block]++;
    previous_block = block >> 1;
}

static void receive(void *bytes, size_t length) {
    if (length && recvfrom(CONTROL, bytes, length, MSG_WAITALL, 0, 0) != (ssize_t)length) _exit(0);
}

/* Returns only in a fork, which goes on to `main`. */
static void serve(void) {
    static char settings[MOST_SETTINGS];
    for (;;) {
        uint32_t request[2];
        receive(request, sizeof request);
        if (request[1] > sizeof settings) _exit(1);
        receive(settings, request[1]);

        pid_t child = fork();
        if (child == 0) {
            struct itimerval timer;
            memset(&timer, 0, sizeof timer);
            timer.it_value.tv_usec = request[0];
            setitimer(ITIMER_PROF, &timer, 0);
            for (char *at = settings; at < settings + request[1]; at += strlen(at) + 1) putenv(at);
            return;
        }

        int status;
        struct rusage usage;
        if (child < 0 || wait4(child, &status, 0, &usage) != child) _exit(1);
        uint64_t seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec;
        uint64_t micros = seconds * 1000000 + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
        uint64_t reply[3] = {(uint64_t)status, micros, (uint64_t)usage.ru_maxrss};
        sendto(CONTROL, reply, sizeof reply, 0, 0, 0);
    }
}

/* Before the program's own constructors, which may read input or the environment. */
__attribute__((constructor(101))) static void begin(void) {
    void *table = mmap(0, sizeof *counters << EDGE_BITS, PROT_READ | PROT_WRITE, MAP_SHARED, COUNTERS, 0);
    if (table != MAP_FAILED) counters = (uint64_t *)table;
    if (getenv("SETTER_FORK_SERVER")) {
        unsetenv("SETTER_FORK_SERVER");
        serve();
    }
}
