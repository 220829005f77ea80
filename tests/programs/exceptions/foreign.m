// Another language's exception passes @catch (id), runs @finally, and can be caught in a box.
#include "shared/errors.h"

#include <objc/hooks.h>
#include <unwind.h>

enum { FOREIGN_CLASS = 7 };

static void destroy(_Unwind_Reason_Code reason, struct _Unwind_Exception *exception) {
    step('d');
    free(exception);
}

static NOINLINE void throw_foreign(void) {
    struct _Unwind_Exception *exception = malloc(sizeof *exception);
    memset(exception, 0xff, sizeof *exception);
    exception->exception_class = FOREIGN_CLASS;
    exception->exception_cleanup = destroy;
    @try {
        _Unwind_RaiseException(exception);
        FAIL("nothing caught it");
    } @catch (id object) {
        step('!');
    } @finally {
        step('f');
    }
}

#if HAS_MODERN
static void catching_inside_other_handlers(void) {
    @try {
        throw_object(nil);
    } @catch (id object) {
        @try {
            throw_foreign();
        } @catch (...) {
            @try {
                throw_foreign();
            } @catch (...) {
                step('1');
            }
            @try {
                @throw;
            } @catch (...) {
                step('2');
            }
            step('3');
        }
    }
    CHECK_STEPS("ff1d23d");
}
#endif

#if HAS_GNU
@interface Box : Root {
    struct _Unwind_Exception *contents;
}
@end

@implementation Box
+ (id)exceptionWithForeignException:(struct _Unwind_Exception *)exception {
    Box *box = [self new];
    box->contents = exception;
    step('b');
    return box;
}
- (void)rethrow {
    struct _Unwind_Exception *exception = contents;
    contents = NULL;
    [self release];
    _Unwind_Resume_or_Rethrow(exception);
}
- (void)dealloc {
    if (contents)
        _Unwind_DeleteException(contents);
    [super dealloc];
}
@end

static Class box_class(int64_t exception_class) {
    return exception_class == FOREIGN_CLASS ? [Box class] : Nil;
}

static void boxing(void) {
    _objc_class_for_boxing_foreign_exception = box_class;
    @try {
        @try {
            throw_foreign();
        } @catch (Box *box) {
            step('1');
            @throw;
        }
    } @catch (Box *box) {
        step('2');
        [box release];
    }
    CHECK_STEPS("fb1b2d");
}
#endif

int main(void) {
#if HAS_MODERN
    catching_inside_other_handlers();
#endif
#if HAS_GNU
    boxing();
#endif
}
