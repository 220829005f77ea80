// Usage: arc [WORKLOAD]. Programs as they are written for the Mac. It prints one's checksum, or lists them.
#import <Foundation/Foundation.h>

long models(void), views(void), events(void), interpreter(void), words(void), table(void), templates(void),
    report(void), archive(void), search(void), queues(void);

static long startUp(void) { return [NSProcessInfo processInfo].arguments.count; }

static const struct {
    const char *name;
    long (*run)(void);
    int rounds;
} workloads[] = {
    {"start_up", startUp, 1}, {"models", models, 20}, {"views", views, 20},   {"events", events, 20},
    {"interpreter", interpreter, 20}, {"words", words, 20}, {"table", table, 20}, {"templates", templates, 20},
    {"report", report, 20}, {"archive", archive, 2}, {"search", search, 20}, {"queues", queues, 30},
};

int main(int argc, char **argv) {
    for (size_t i = 0; i < sizeof workloads / sizeof *workloads; i++) {
        if (argc < 2) {
            puts(workloads[i].name);
        } else if (strcmp(argv[1], workloads[i].name) == 0) {
            long checksum = 0;
            for (int round = 0; round < workloads[i].rounds; round++)
                @autoreleasepool {
                    checksum += workloads[i].run();
                }
            printf("%ld\n", checksum);
            return 0;
        }
    }
    return argc < 2 ? 0 : 2;
}
