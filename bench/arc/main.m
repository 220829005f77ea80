// Usage: arc [PROGRAM]. Runs a program and prints its milliseconds, or lists them all.
#include "kit.h"
#include <time.h>

// Each does one round of its job, and checks the answer.
void interpreter(void), json(void), rayTracer(void), persistentTree(void), routes(void), layout(void),
    pageCache(void), events(void), queries(void), pipeline(void), readers(void), broadcast(void), bank(void);

static const struct {
    const char *name;
    void (*run)(void);
    int rounds;
} programs[] = {
    {"interpreter", interpreter, 8},
    {"json", json, 14},
    {"ray_tracer", rayTracer, 4},
    {"persistent_tree", persistentTree, 5},
    {"routes", routes, 8},
    {"layout", layout, 8},
    {"page_cache", pageCache, 6},
#if HAS_BLOCKS
    {"events", events, 8},
    {"queries", queries, 5},
#endif
    {"pipeline_2threads", pipeline, 1},
    {"readers_2threads", readers, 1},
    {"broadcast_2threads", broadcast, 1},
    {"bank_2threads", bank, 1},
};

#if ABI_GNUSTEP
unsigned char objc_create_block_classes_as_subclasses_of(Class);
unsigned char class_addMethod(Class, SEL, void *(*)(const void *), const char *types);
Class objc_getClass(const char *name);
void *_Block_copy(const void *);

// A `copy` property sends -copy to its block, which on this ABI is for a Foundation to provide.
static void teachBlocksToCopy(void) {
    objc_create_block_classes_as_subclasses_of([Root class]);
    class_addMethod(objc_getClass("_NSBlock"), @selector(copy), _Block_copy, "@16@0:8");
}
#else
static void teachBlocksToCopy(void) {}
#endif

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

int main(int argc, char **argv) {
    teachBlocksToCopy();
    for (size_t i = 0; i < sizeof programs / sizeof *programs; i++) {
        if (argc < 2) {
            puts(programs[i].name);
        } else if (strcmp(argv[1], programs[i].name) == 0) {
            double start = milliseconds();
            for (int round = 0; round < programs[i].rounds; round++)
                @autoreleasepool {
                    programs[i].run();
                }
            printf("%s %.3f\n", argv[1], milliseconds() - start);
            return 0;
        }
    }
    return argc < 2 ? 0 : 2;
}
