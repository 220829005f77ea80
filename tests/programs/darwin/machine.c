// sysctl gives what Linux's own calls do, and knows when a process is traced.
//! needs: apple
#include <errno.h>
#include <signal.h>
#include <sys/ptrace.h>
#include <sys/sysctl.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "test.h"

static struct kinfo_proc process(pid_t id, size_t expectedSize) {
    struct kinfo_proc info = {0};
    size_t size = sizeof info;
    CHECK(!sysctl((int[]){CTL_KERN, KERN_PROC, KERN_PROC_PID, id}, 4, &info, &size, NULL, 0) && size == expectedSize);
    return info;
}

static void tracing(void) {
    pid_t child = fork();
    while (!child)
        pause();
    struct kinfo_proc info = process(child, sizeof info);
    CHECK(info.kp_proc.p_pid == child && info.kp_eproc.e_ppid == getpid() && !(info.kp_proc.p_flag & P_TRACED));
    // An emulator or a sandbox may refuse to trace.
    int isTraced = !ptrace(PTRACE_SEIZE, child, 0, 0);
    CHECK(!!(process(child, sizeof info).kp_proc.p_flag & P_TRACED) == isTraced);
    CHECK(!kill(child, SIGKILL) && waitpid(child, NULL, 0) == child);
    process(child, 0);
}

int main(void) {
    struct utsname system;
    struct sysinfo memory;
    CHECK(!uname(&system) && !sysinfo(&memory));
    char text[128];
    size_t size = 0;
    CHECK(!sysctlbyname("hw.machine", NULL, &size, NULL, 0) && size == strlen(system.machine) + 1);
    CHECK(!sysctlbyname("hw.machine", text, &size, NULL, 0));
    CHECK_STRING(text, system.machine);
    size = 1;
    CHECK(sysctlbyname("hw.machine", text, &size, NULL, 0) == -1 && errno == ENOMEM);
    CHECK(sysctlbyname("hw.nothing", text, &size, NULL, 0) == -1 && errno == ENOENT);
    CHECK(sysctlbyname("kern.hostname", NULL, NULL, text, 1) == -1 && errno == EPERM);

    uint64_t bytes = 0;
    size = sizeof bytes;
    CHECK(!sysctl((int[]){CTL_HW, HW_MEMSIZE}, 2, &bytes, &size, NULL, 0) && bytes == memory.totalram * memory.mem_unit);
    int count = 0;
    size = sizeof count;
    CHECK(!sysctl((int[]){CTL_HW, HW_NCPU}, 2, &count, &size, NULL, 0) && count > 0 && count <= get_nprocs_conf());
    struct timeval boot;
    size = sizeof boot;
    CHECK(!sysctlbyname("kern.boottime", &boot, &size, NULL, 0) && labs(time(NULL) - boot.tv_sec - memory.uptime) < 600);
    tracing();
}
