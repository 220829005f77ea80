// With ME defined, this is one ABI's class and the code that uses any other's.
#include "test.h"

@protocol Thing
- (const char *)origin;
@end

typedef struct {
    const char *class_name;
    id (*make)(Class);
    void (*release)(id);
    const char *(*origin_of)(id);
    Protocol *(*protocol)(void);
    void (*raise)(id);
    id (*catch_from)(void (*)(id), id);
} Party;

extern int deallocations;

#ifdef ME
#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define TEXT_(name) #name
#define TEXT(name) TEXT_(name)

@interface JOIN(ME, Thing) : Root <Thing>
@end

@implementation JOIN(ME, Thing)
- (const char *)origin { return TEXT(JOIN(ME, Thing)); }
- (void)dealloc {
    deallocations++;
    [super dealloc];
}
@end

static id make(Class class) { return [[class alloc] init]; }
static void release(id object) { [[object retain] release], [object release]; }
static const char *origin_of(id object) { return [object origin]; }
static Protocol *protocol(void) { return @protocol(Thing); }
static void raise(id object) { @throw object; }

static id catch_from(void (*thrower)(id), id object) {
    @try {
        thrower(object);
    } @catch (id caught) {
        return caught;
    }
    return nil;
}

const Party JOIN(ME, Party) = {
    TEXT(JOIN(ME, Thing)), make, release, origin_of, protocol, raise, catch_from,
};

// A category on another ABI's class, which this file knows only by name.
#define EXTEND(Other, label)                            \
    __attribute__((objc_root_class))                    \
    @interface Other {                                  \
        Class isa;                                      \
    }                                                   \
    @end                                                \
    @implementation Other (ME)                          \
    - (const char *)JOIN(from, ME) { return label; }    \
    @end
#endif
