// What compiled code calls: blocks, locks, struct properties, weak variables and exceptions.
#include <alloca.h>
#include <stdint.h>
#include "calls.h"

// A copy keeps whatever alignment the original happens to have, so a row takes turns at every
// position of the stack within 256 bytes.
static void atEveryAlignment(void (*run)(long), long count) {
    for (int step = 0; step < 16; step++) {
        *(volatile char *)alloca(16) = 0;
        run(count / 16);
    }
}

#define COPY_BLOCK(name, words) \
    static NOINLINE void name##Here(long count) { \
        struct { long values[words]; } captured = {{0}}; \
        for (long i = 0; i < count; i++) \
            _Block_release(_Block_copy(^{ return captured.values[0]; })); \
    } \
    static void name(id *objects, long count) { atEveryAlignment(name##Here, count); }

COPY_BLOCK(copy40, 1)
COPY_BLOCK(copy64, 4)
COPY_BLOCK(copy128, 12)
COPY_BLOCK(copy512, 60)

REPEAT(copyWithVariable, __block long total = i; _Block_release(_Block_copy(^{ return total++; })))

static void copyHeapBlock(id *objects, long count) {
    void *block = _Block_copy(^{ return count; });
    for (long i = 0; i < count; i++)
        _Block_release(_Block_copy(block));
    _Block_release(block);
}

static IMP blockMethod;

static void makeBlockMethod(id *objects) {
    blockMethod = imp_implementationWithBlock(^long(id self) { return 1; });
}

// The block is on the heap already, since libobjc2 cannot remove one that it copied itself.
static void makeAndRemoveMethod(id *objects, long count) {
    void *block = _Block_copy(^(id self) { return count; });
    for (long i = 0; i < count; i++)
        CHECK(imp_removeBlock(imp_implementationWithBlock(block)));
    _Block_release(block);
}

REPEAT(blockSignature, CHECK(_Block_signature(^(int number) { return number; })))
REPEAT(getBlock, CHECK(imp_getBlock(blockMethod)))
REPEAT(callBlockMethod, CHECK(((long (*)(id, SEL))blockMethod)(objects[0], @selector(sides))))

REPEAT(lockRecursively, @synchronized(NTH(i)) { @synchronized(NTH(i)) {} })
REPEAT(lockClass, @synchronized((id)small) {})

static void makeSmallObjects(id *objects) {
    for (int i = 0; i < OBJECT_COUNT; i++)
        objects[i] = [[Small alloc] init];
}

REPEAT(structProperty, [(Small *)NTH(i) setBox:(Box){i}]; CHECK([(Small *)NTH(i) box].x == i))
REPEAT(plainProperty, [(Small *)NTH(i) setTitle:NTH(i + i / OBJECT_COUNT)])

static void copyAndMoveWeak(id *objects, long count) {
    id original, copy, moved;
    objc_initWeak(&original, objects[0]);
    for (long i = 0; i < count; i++) {
        objc_copyWeak(&copy, &original);
        objc_moveWeak(&moved, &copy);
        objc_destroyWeak(&moved);
    }
    objc_destroyWeak(&original);
}

static void loadWeakIntoPool(id *objects, long count) {
    id variable;
    objc_initWeak(&variable, objects[0]);
    for (long done = 0; done < count; done += 100) {
        void *pool = objc_autoreleasePoolPush();
        for (int i = 0; i < 100; i++)
            CHECK(objc_loadWeak(&variable));
        objc_autoreleasePoolPop(pool);
    }
    objc_destroyWeak(&variable);
}

static void storeStrong(id *objects, long count) {
    id variable = nil;
    for (long i = 0; i < count; i++)
        objc_storeStrong(&variable, NTH(i));
    objc_storeStrong(&variable, nil);
}

REPEAT(associateAndRemove, objc_setAssociatedObject(NTH(i), objects, NTH(i + 1), ASSOCIATION_RETAIN_NONATOMIC);
       objc_removeAssociatedObjects(NTH(i)))
REPEAT(sendForStruct, CHECK([(Small *)NTH(i) boxAt:i named:"" scale:1].x == i))
REPEAT(emptyPool, objc_autoreleasePoolPop(objc_autoreleasePoolPush()))

static NOINLINE void throwFrom(int depth, id object) {
    if (!depth)
        @throw object;
    throwFrom(depth - 1, object);
    __asm__ volatile(""); // Keeps the frame.
}

static NOINLINE void throwThroughFinally(id object, long *cleanups) {
    @try {
        throwFrom(0, object);
    } @finally {
        ++*cleanups;
    }
}

#define THROWING(name, ...) \
    REPEAT(name, @try { __VA_ARGS__; CHECK(0); } @catch (Shape *caught) { CHECK(caught == objects[0]); })

THROWING(throwNear, throwFrom(0, objects[0]))
THROWING(throwFar, throwFrom(10, objects[0]))
THROWING(throwWithFinally, long cleanups = 0; throwThroughFinally(objects[0], &cleanups))

const Row languageRows[] = {
    {"block_copy_40_bytes", copy40},
    ALONE_AND_CONTENDED("block_copy_64_bytes", copy64, NULL),
    {"block_copy_128_bytes", copy128},
    {"block_copy_512_bytes", copy512},
    {"block_copy_with_variable", copyWithVariable},
    {"block_copy_from_heap", copyHeapBlock},
    {"Block_signature", blockSignature},
    ALONE_AND_CONTENDED("imp_implementationWithBlock", makeAndRemoveMethod, NULL),
    {"imp_getBlock", getBlock, makeBlockMethod},
    {"imp_call_block", callBlockMethod, makeBlockMethod},
    {"synchronized_recursive", lockRecursively},
    ALONE_AND_CONTENDED("synchronized_class", lockClass, findSubjects),
    ALONE_AND_CONTENDED("atomic_struct_property", structProperty, makeSmallObjects),
    {"nonatomic_property_set", plainProperty, makeSmallObjects},
    {"weak_copy_move", copyAndMoveWeak},
    {"objc_loadWeak", loadWeakIntoPool},
    {"objc_storeStrong", storeStrong},
    {"objc_removeAssociatedObjects", associateAndRemove},
    {"send_returning_struct", sendForStruct, makeSmallObjects},
    {"autorelease_pool_empty", emptyPool},
    {"throw_catch_2threads", throwNear, NULL, TWO_THREADS},
    {"throw_through_10_frames", throwFar},
    {"throw_through_finally", throwWithFinally},
    {NULL},
};
