// Usage: scaling [ROW SIZE]. Prints the nanoseconds for each element of one job; without arguments,
// the rows. These are the shapes that the micro rows do not have: deep, wide, and across threads.
#include <Block.h>
#include <objc/NSObject.h>
#include <objc/message.h>
#include <objc/objc-arc.h>
#include <objc/objc-sync.h>
#include <objc/runtime.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define CHECK(condition) ((condition) ? (void)0 : (fprintf(stderr, "%s\n", #condition), exit(1)))
#define EACH(i) for (long i = 0; i < size; i++)

static long size;
static id *objects;

static const char *name(const char *prefix, long index) {
    static char text[64];
    snprintf(text, sizeof text, "%s%ld", prefix, index);
    return text;
}

static long answer(id self, SEL selector) { return 42; }
static long send(id receiver, SEL selector) { return ((long (*)(id, SEL))objc_msgSend)(receiver, selector); }
static SEL nthSelector(long index) { return sel_registerName(name("method", index)); }

static Class subclass(Class superclass, long index) {
    Class made = objc_allocateClassPair(superclass, name("Made", index), 0);
    objc_registerClassPair(made);
    return made;
}

static void deepHierarchy(void) {
    Class last = [NSObject class];
    EACH(i) last = subclass(last, i);
    [[last new] release];
}

static void siblingClasses(void) {
    EACH(i) [[(objects[i] = subclass([NSObject class], i)) new] release];
    EACH(i) CHECK(objc_getClass(name("Made", i)) == objects[i]);
    unsigned count;
    free(objc_copyClassList(&count));
    EACH(i) objc_disposeClassPair(objects[i]);
}

static void methodsOfOneClass(void) {
    Class made = subclass([NSObject class], 0);
    id object = [made new];
    EACH(i) class_addMethod(made, nthSelector(i), (IMP)answer, "q16@0:8");
    EACH(i) CHECK(send(object, nthSelector(i)) == 42);
    EACH(i) method_setImplementation(class_getInstanceMethod(made, nthSelector(i)), (IMP)answer);
    unsigned count;
    free(class_copyMethodList(made, &count));
}

static void ivarsOfOneClass(void) {
    Class made = objc_allocateClassPair([NSObject class], "Made", 0);
    EACH(i) CHECK(class_addIvar(made, name("ivar", i), sizeof(id), 3, "@"));
    EACH(i) CHECK(class_getInstanceVariable(made, name("ivar", i)));
}

static void propertiesOfOneClass(void) {
    Class made = subclass([NSObject class], 0);
    EACH(i) CHECK(class_addProperty(made, name("property", i), &(objc_property_attribute_t){"T", "i"}, 1));
    EACH(i) CHECK(class_getProperty(made, name("property", i)));
}

static void methodsOfOneProtocol(void) {
    Protocol *made = objc_allocateProtocol("Made");
    EACH(i) protocol_addMethodDescription(made, nthSelector(i), "q16@0:8", YES, YES);
    objc_registerProtocol(made);
    EACH(i) CHECK(protocol_getMethodDescription(made, nthSelector(i), YES, YES).name);
}

static void protocols(void) {
    EACH(i) objc_registerProtocol(objects[i] = objc_allocateProtocol(name("Made", i)));
    EACH(i) CHECK(![NSObject conformsToProtocol:objc_getProtocol(name("Made", i))]);
}

static void weakReferencesToOneObject(void) {
    id object = [NSObject new];
    EACH(i) objc_initWeak(&objects[i], object);
    [object release];
    EACH(i) CHECK(!objects[i]);
}

static void weaklyReferencedObjects(void) {
    id *weak = calloc(size, sizeof(id));
    EACH(i) objc_initWeak(&weak[i], objects[i] = [NSObject new]);
    EACH(i) [objects[i] release];
    EACH(i) CHECK(!weak[i]);
}

static void keysOfOneOwner(void) {
    id owner = [NSObject new], value = [NSObject new];
    EACH(i) objc_setAssociatedObject(owner, &objects[i], value, OBJC_ASSOCIATION_RETAIN);
    [owner release];
    CHECK([value retainCount] == 1);
}

static void locksHeldAtOnce(void) {
    EACH(i) objc_sync_enter(objects[i] = [NSObject new]);
    EACH(i) CHECK(objc_sync_exit(objects[i]) == OBJC_SYNC_SUCCESS);
}

static void onePool(void) {
    @autoreleasepool {
        EACH(i) [[NSObject new] autorelease];
    }
}

static void *releaseAll(void *unused) {
    EACH(i) [objects[i] release];
    return NULL;
}

static void freedOnAnotherThread(void) {
    EACH(i) objects[i] = [NSObject new];
    pthread_t thread;
    pthread_create(&thread, NULL, releaseAll, NULL);
    pthread_join(thread, NULL);
}

static void largeObjects(void) {
    EACH(i) objects[i] = [class_createInstance([NSObject class], 2000) retain];
    EACH(i) [objects[i] release], [objects[i] release];
}

static void blockImplementations(void) {
    IMP *imps = (IMP *)objects;
    EACH(i) imps[i] = imp_implementationWithBlock(^(id self) { return i; });
    EACH(i) CHECK(((long (*)(id, SEL))imps[i])(nil, NULL) == i && imp_removeBlock(imps[i]));
}

int main(int argc, char **argv) {
#define ROW(function, size) {#function, function, size}
    const struct { const char *name; void (*run)(void); long size; } rows[] = {
        ROW(deepHierarchy, 1000),
        ROW(siblingClasses, 10000),
        ROW(methodsOfOneClass, 5000),
        ROW(ivarsOfOneClass, 1000),
        ROW(propertiesOfOneClass, 1000),
        ROW(methodsOfOneProtocol, 1000),
        ROW(protocols, 1000),
        ROW(weakReferencesToOneObject, 100000),
        ROW(weaklyReferencedObjects, 100000),
        ROW(keysOfOneOwner, 100000),
        ROW(locksHeldAtOnce, 10000),
        ROW(onePool, 1000000),
        ROW(freedOnAnotherThread, 1000000),
        ROW(largeObjects, 10000),
        ROW(blockImplementations, 10000),
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        if (argc < 3) {
            printf("%s %ld\n", rows[i].name, rows[i].size);
        } else if (strcmp(argv[1], rows[i].name) == 0) {
            objects = calloc(size = atol(argv[2]), sizeof(id));
            struct timespec start, end;
            clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &start);
            rows[i].run();
            clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &end);
            printf("%.1f\n", ((end.tv_sec - start.tv_sec) * 1e9 + end.tv_nsec - start.tv_nsec) / size);
        }
    }
    return 0;
}
