// Events for `oxobjc test`: a datagram each, of fields that end with NUL.
//! flags: -fobjc-arc -fobjc-arc-exceptions
#include "host.h"

#include <execinfo.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

// A few fields of this length fit in a datagram.
enum { longestField = 32 << 10, deepestStack = 64 };

// The runner sends this to each thread of a test that hangs.
static const int stackSignal = SIGXCPU;

static int channel;
// A child that a test forks has the channel too, and must keep off it.
static pid_t host;

static void appendField(NSMutableData *event, NSString *field) {
    NSData *text = [field dataUsingEncoding:NSUTF8StringEncoding allowLossyConversion:YES];
    NSUInteger start = event.length, length = MIN(text.length, (NSUInteger)longestField);
    [event appendBytes:text.bytes length:length];
    for (char *byte = (char *)event.mutableBytes + start; length--; byte++)
        *byte = *byte ?: ' ';
    if (text.length > longestField)
        [event appendBytes:" [cut]" length:6];
    [event appendBytes:"" length:1];
}

BOOL OXTAsk(NSArray *fields) {
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    if (getpid() != host)
        return NO;
    NSMutableData *event = [NSMutableData new];
    for (id field in fields)
        appendField(event, [field description]);
    // What has been printed so far belongs before this event.
    fflush(stdout);
    char answer;
    ssize_t result;
    pthread_mutex_lock(&turn);
    while ((result = send(channel, event.bytes, event.length, MSG_NOSIGNAL)) < 0 && errno == EINTR) {
    }
    while (result >= 0 && (result = recv(channel, &answer, 1, 0)) < 0 && errno == EINTR)
        result = 0;
    pthread_mutex_unlock(&turn);
    if (result < 0) {
        perror("xctest: lost the channel to oxobjc");
        _exit(1);
    }
    return answer == 'y';
}

static char *putHex(char *out, uintptr_t value, char end) {
    for (int shift = 60; shift >= 0; shift -= 4)
        *out++ = "0123456789abcdef"[value >> shift & 15];
    *out++ = end;
    return out;
}

// The runner names the addresses, so nothing here allocates or takes a lock.
static void onSignal(int number) {
    int savedErrno = errno;
    if (getpid() != host) {
        signal(number, SIG_DFL);
        raise(number);
        return;
    }
    void *stack[deepestStack];
    int depth = backtrace(stack, deepestStack);
    char event[sizeof "signal" + (deepestStack + 2) * 17 + 1], *end = stpcpy(event, "signal") + 1;
    end = putHex(end, number, 0);
    end = putHex(end, syscall(SYS_gettid), 0);
    // This function and the kernel's trampoline come first. The next is no return address, but is read as one.
    for (int index = 2; index < depth; index++)
        end = putHex(end, (uintptr_t)stack[index] + (index == 2), ' ');
    *end++ = 0;
    if (send(channel, event, end - event, MSG_NOSIGNAL) < 0)
        _exit(1);
    // The runner reads this process's map, and then kills it.
    while (number != stackSignal)
        pause();
    errno = savedErrno;
}

static void handle(int number) {
    struct sigaction action;
    sigaction(number, NULL, &action);
    // A sanitizer has more to say about a fault than we do.
    if (action.sa_handler == SIG_DFL)
        sigaction(number, &(struct sigaction){.sa_handler = onSignal, .sa_flags = SA_ONSTACK | SA_RESTART}, NULL);
}

void OXTOpenChannel(void) {
    host = getpid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    channel = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 100);
    freopen("/dev/null", "r", stdin);
    setvbuf(stdout, NULL, _IOLBF, 0);

    // The first backtrace loads the unwinder, which a handler could not do.
    void *frame;
    backtrace(&frame, 1);
    // An overflow leaves no room on the thread's own stack.
    static char spare[128 << 10];
    sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL);
    const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGABRT, SIGSYS, stackSignal};
    for (size_t index = 0; index < sizeof signals / sizeof *signals; index++)
        handle(signals[index]);
}
