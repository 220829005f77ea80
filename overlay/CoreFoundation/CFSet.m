// A set of objects is Foundation's own. With any other callbacks it is the keys of a dictionary.
#include "dictionary.h"

const CFSetCallBacks kCFTypeSetCallBacks = {0, OXRetainCallBack, OXReleaseCallBack, CFCopyDescription, CFEqual, CFHash};
const CFSetCallBacks kCFCopyStringSetCallBacks = {
    0, OXCopyCallBack, OXReleaseCallBack, CFCopyDescription, CFEqual, CFHash};

OX_BRIDGE(CFSet, NSSet)

OX_HIDDEN
@interface OXSet : NSMutableSet {
@public
    OXDictionary *members;
}
@end

static OXDictionary *membersOf(CFSetRef set) {
    return object_getClass((id)set) == [OXSet class] ? ((OXSet *)set)->members : nil;
}

static OXSet *newSetOwning(OXDictionary *members) {
    OXSet *set = [OXSet alloc];
    set->members = members;
    return set;
}

@implementation OXSet

// For a program that asks a set's class for another.
- (instancetype)initWithCapacity:(NSUInteger)capacity {
    return [self init];
}

- (instancetype)init {
    [self release];
    return (id)[NSMutableSet new];
}

- (void)dealloc {
    [members release];
    [super dealloc];
}

- (NSUInteger)count {
    return members.count;
}

- (id)member:(id)value {
    void *found = NULL;
    NSMapMember(members->table, value, &found, NULL);
    return found;
}

- (void)addObject:(id)value {
    [members store:NULL forKey:value when:OXIfAbsent];
}

- (void)removeObject:(id)value {
    [members removeObjectForKey:value];
}

- (void)removeAllObjects {
    [members removeAllObjects];
}

- (NSEnumerator *)objectEnumerator {
    return members.keyEnumerator;
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state objects:(id *)buffer count:(NSUInteger)room {
    return [members countByEnumeratingWithState:state objects:buffer count:room];
}

- (id)mutableCopyWithZone:(NSZone *)zone {
    return newSetOwning([members mutableCopy]);
}

- (id)copyWithZone:(NSZone *)zone {
    return [self mutableCopyWithZone:zone];
}

- (BOOL)isEqualToSet:(NSSet *)other {
    __block BOOL same = other && other.count == self.count;
    [members each:^(const void *member, const void *nothing) {
        same = same && CFSetContainsValue((CFSetRef)other, member);
    }];
    return same;
}

- (NSString *)descriptionWithLocale:(id)locale indent:(NSUInteger)level {
    NSMutableArray *lines = [NSMutableArray array];
    [members each:^(const void *member, const void *nothing) {
        [lines addObject:OXDescribe(&members->forKeys, member)];
    }];
    return [lines descriptionWithLocale:locale indent:level];
}

@end

static void each(CFSetRef set, void (^visit)(const void *member)) {
    for (id member in (NSSet *)set)
        visit(member);
}

CFMutableSetRef CFSetCreateMutable(CFAllocatorRef allocator, CFIndex capacity, const CFSetCallBacks *callBacks) {
    if (callBacks && memcmp(callBacks, &kCFTypeSetCallBacks, sizeof *callBacks) == 0)
        return (CFMutableSetRef)[NSMutableSet new];
    return (CFMutableSetRef)newSetOwning([[OXDictionary alloc] initWithAllocator:allocator
                                                                            keys:OX_ARRAY_CALLBACKS(callBacks)
                                                                            hash:callBacks ? callBacks->hash : NULL
                                                                          values:(CFArrayCallBacks){0}]);
}

CFSetRef CFSetCreate(CFAllocatorRef allocator, const void **values, CFIndex count, const CFSetCallBacks *callBacks) {
    CFMutableSetRef set = CFSetCreateMutable(allocator, count, callBacks);
    for (CFIndex i = 0; i < count; i++)
        CFSetAddValue(set, values[i]);
    return set;
}

// Base's -copy would copy the members of a subclass.
CFSetRef CFSetCreateCopy(CFAllocatorRef allocator, CFSetRef set) {
    return (CFSetRef)(membersOf(set) ? [(OXSet *)set copy] : OX_POOLED([[NSSet alloc] initWithSet:(NSSet *)set]));
}

CFMutableSetRef CFSetCreateMutableCopy(CFAllocatorRef allocator, CFIndex capacity, CFSetRef set) {
    return (CFMutableSetRef)OX_POOLED([(NSSet *)set mutableCopy]);
}

CFIndex CFSetGetCount(CFSetRef set) {
    return [(NSSet *)set count];
}

const void *CFSetGetValue(CFSetRef set, const void *value) {
    return [(NSSet *)set member:(id)value];
}

Boolean CFSetGetValueIfPresent(CFSetRef set, const void *candidate, const void **value) {
    OXDictionary *members = membersOf(set);
    if (members)
        return NSMapMember(members->table, candidate, (void **)value, NULL);
    const void *found = CFSetGetValue(set, candidate);
    if (found && value)
        *value = found;
    return found != NULL;
}

Boolean CFSetContainsValue(CFSetRef set, const void *value) {
    return CFSetGetValueIfPresent(set, value, NULL);
}

CFIndex CFSetGetCountOfValue(CFSetRef set, const void *value) {
    return CFSetContainsValue(set, value);
}

void CFSetGetValues(CFSetRef set, const void **values) {
    __block CFIndex i = 0;
    each(set, ^(const void *member) {
        values[i++] = member;
    });
}

void CFSetApplyFunction(CFSetRef set, CFSetApplierFunction applier, void *context) {
    each(set, ^(const void *member) {
        applier(member, context);
    });
}

void CFSetAddValue(CFMutableSetRef set, const void *value) {
    [(NSMutableSet *)set addObject:(id)value];
}

void CFSetSetValue(CFMutableSetRef set, const void *value) {
    if (membersOf(set))
        return [membersOf(set) store:NULL forKey:value when:OXAlways | OXWithKey];
    CFRetain(value);
    CFSetRemoveValue(set, value);
    CFSetAddValue(set, value);
    CFRelease(value);
}

void CFSetReplaceValue(CFMutableSetRef set, const void *value) {
    if (CFSetContainsValue(set, value))
        CFSetSetValue(set, value);
}

void CFSetRemoveValue(CFMutableSetRef set, const void *value) {
    [(NSMutableSet *)set removeObject:(id)value];
}

void CFSetRemoveAllValues(CFMutableSetRef set) {
    [(NSMutableSet *)set removeAllObjects];
}
