// Everything that walks a hierarchy does so on a small stack, with classes 10,000 deep.
#include "gcc_module.h"
#include "threading.h"

enum { DEPTH = 10000, STACK_BYTES = 128 * 1024 };

static char names[DEPTH][16];
static int initialized;

@interface Top : Root {
    int first;
}
- (int)answer;
@end

@implementation Top
+ (void)initialize { initialized++; }
- (int)answer { return 1; }
@end

static int other_answer(id self, SEL selector) { return 2; }

// Compiled classes are realized all at once, when the last is first needed.
static void load_compiled(void) {
    static const char *links[DEPTH][2];
    for (int i = 0; i < DEPTH; i++)
        links[i][0] = names[i], links[i][1] = i ? names[i - 1] : "Top";
    load_module(GCC_MODULE_VERSION, DEPTH, links);
}

static void make_at_run_time(void) {
    Class class = [Top class];
    for (int i = 0; i < DEPTH; i++)
        objc_registerClassPair(class = objc_allocateClassPair(class, names[i], 0));
}

static void *use_hierarchy(void *unused) {
#if ABI_GCC
    const int is_compiled = 1;
#else
    const int is_compiled = 0;
#endif
    (is_compiled ? load_compiled : make_at_run_time)();
    Class bottom = objc_getClass(names[DEPTH - 1]);
    Top *object = [bottom new];
    CHECK_EQUAL(initialized, DEPTH + 1);
    CHECK_EQUAL([object answer], 1);
    class_replaceMethod([Top class], @selector(answer), (IMP)(void *)other_answer, "i16@0:8");
    CHECK_EQUAL([object answer], 2);
    CHECK(!class_respondsToSelector(bottom, sel_registerName("absent")));
    CHECK(class_getInstanceVariable(bottom, "first") && !class_getProperty(bottom, "absent"));
    [object release];
    for (int i = DEPTH; !is_compiled && i-- > 0;)
        objc_disposeClassPair(objc_getClass(names[i]));
    return NULL;
}

int main(void) {
    for (int i = 0; i < DEPTH; i++)
        snprintf(names[i], sizeof *names, "Level%d", i);
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    CHECK(pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0);
    CHECK(pthread_create(&thread, &attributes, use_hierarchy, NULL) == 0);
    join_thread(thread);
}
