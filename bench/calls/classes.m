// Finding, describing, making and changing classes.
#include "calls.h"

enum { MADE_COUNT = 64 };
static char madeNames[MADE_COUNT][24];

static long answer(id self, SEL selector) { return 42; }
static long otherAnswer(id self, SEL selector) { return 43; }

static void makeClasses(id *objects) {
    findSubjects(objects);
    for (int i = 0; i < MADE_COUNT && !objc_lookUpClass("MadeAtRunTime63"); i++) {
        snprintf(madeNames[i], sizeof madeNames[i], "MadeAtRunTime%d", i);
        objc_registerClassPair(objc_allocateClassPair(small, madeNames[i], 0));
    }
}

static int stepsBetween(Class class, Class ancestor) {
    int steps = 0;
    for (; class != ancestor; class = class_getSuperclass(class))
        steps++;
    return steps;
}

REPEAT(getName, CHECK(class_getName(small)))
REPEAT(walkSuperclasses, CHECK(stepsBetween(deep, small) == 5))
REPEAT(isMetaClass, CHECK(!class_isMetaClass(small)))
REPEAT(getInstanceSize, CHECK(class_getInstanceSize(small)))
REPEAT(getVersion, CHECK(!class_getVersion(small)))
REPEAT(countClasses, CHECK(objc_getClassList(NULL, 0) > MADE_COUNT))
REPEAT(getClassOfObject, CHECK(object_getClass(NTH(i))))
REPEAT(getClassName, CHECK(object_getClassName(NTH(i))))
REPEAT(getIndexedIvars, CHECK(object_getIndexedIvars(NTH(i))))
REPEAT(getMetaClass, CHECK(objc_getMetaClass("Rectangle")))
REPEAT(lookUpMade, CHECK(objc_lookUpClass(madeNames[i % MADE_COUNT])))
REPEAT(lookUpAbsent, CHECK(!objc_lookUpClass("NoSuchClassAnywhere")))
REPEAT(createAndDispose, object_dispose(class_createInstance(small, 0)))

static void copyClassList(id *objects, long count) {
    for (long i = 0; i < count; i++) {
        unsigned found;
        free(objc_copyClassList(&found));
        CHECK(found > MADE_COUNT);
    }
}

static void setClass(id *objects, long count) {
    Class classes[] = {[Rectangle class], [Square class]};
    for (unsigned long i = 0; i < count; i++)
        CHECK(object_setClass(NTH(i), classes[i / OBJECT_COUNT % 2]));
}

// A class's whole life. Each has a new name, as those of mocks and observers do.
static void makePairs(id *objects, long count, int memberCount) {
    static const char *members[] = {"alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta"};
    static char name[] = "Transient00000000";
    for (long i = 0; i < count; i++) {
        Class class = objc_allocateClassPair(small, nextName(name, sizeof name), 0);
        for (int member = 0; member < memberCount; member++) {
            CHECK(class_addIvar(class, members[member], 8, 3, "q"));
            CHECK(class_addMethod(class, sel_registerName(members[member]), (IMP)answer, "q16@0:8"));
            CHECK(class_addProperty(class, members[member], &(Attribute){"T", "q"}, 1));
        }
        if (memberCount)
            CHECK(class_addProtocol(class, @protocol(Unadopted)));
        objc_registerClassPair(class);
        objc_disposeClassPair(class);
    }
}

static void makeEmptyPairs(id *objects, long count) { makePairs(objects, count, 0); }
static void makeFullPairs(id *objects, long count) { makePairs(objects, count, 8); }

// Changes a method of a class that has no subclass, and sends it.
static void swizzleLeaf(id *objects, long count) {
    class_addMethod([Square class], @selector(sides), (IMP)answer, "q16@0:8");
    Method method = class_getInstanceMethod([Square class], @selector(sides));
    for (long i = 0; i < count; i++) {
        method_setImplementation(method, (IMP)(i % 2 ? otherAnswer : answer));
        CHECK([(Square *)objects[0] sides] == 42 + i % 2);
    }
}

const Row classRows[] = {
    {"class_getName", getName, findSubjects},
    {"class_getSuperclass_walk", walkSuperclasses, findSubjects},
    {"class_isMetaClass", isMetaClass, findSubjects},
    {"class_getInstanceSize", getInstanceSize, findSubjects},
    {"class_getVersion", getVersion, findSubjects},
    {"object_getClass", getClassOfObject},
    {"object_getClassName", getClassName},
    {"object_getIndexedIvars", getIndexedIvars},
    {"objc_getMetaClass", getMetaClass},
    ALONE_AND_CONTENDED("objc_lookUpClass_made", lookUpMade, makeClasses),
    {"objc_lookUpClass_absent", lookUpAbsent, makeClasses},
    {"objc_getClassList_count", countClasses, makeClasses, .fixedCount = 200},
    {"objc_copyClassList", copyClassList, makeClasses, .fixedCount = 200},
    ALONE_AND_CONTENDED("class_createInstance", createAndDispose, findSubjects),
    ALONE_AND_CONTENDED("object_setClass", setClass, NULL),
    {"class_pair_empty", makeEmptyPairs, findSubjects, .fixedCount = 100},
    {"class_pair_8_members", makeFullPairs, findSubjects, .fixedCount = 100},
    {"method_setImplementation_send", swizzleLeaf},
    {NULL},
};
