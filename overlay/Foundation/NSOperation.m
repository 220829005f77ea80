// A completion block goes once it has run, so it may refer to its own operation. Base keeps it.
#include "../support.h"

static void dropCompletionBlock(NSOperation *operation) {
    if (operation.completionBlock) {
        // The block may have the last reference to the operation, which is still in use.
        [[operation retain] autorelease];
        operation.completionBlock = nil;
    }
}

// A subclass may well have an ivar of the same name.
__attribute__((unused)) static void *baseIvar(NSOperation *operation, const char *name) {
    return (char *)operation + ivar_getOffset(class_getInstanceVariable([NSOperation class], name));
}

OX_WRAP("NSOperation", "-_finish", void, finish) {
    finishOriginal(self, _cmd);
    dropCompletionBlock(self);
}

#if GNUSTEP_BASE_MINOR_VERSION > 28
// This is where Base sees an operation finish by a -start of its own.
OX_WRAP("NSOperation", "-observeValueForKeyPath:ofObject:change:context:", void, observe, NSString *path,
        id object, NSDictionary *change, void *context) {
    BOOL finishes = object == self && [self isFinished];
    observeOriginal(self, _cmd, path, object, change, context);
#ifdef OXOBJC_ABI_APPLE
    // Base does this only for one that says that it is concurrent.
    BOOL *isNoted = baseIvar(self, "finished");
    if (finishes && !*isNoted) {
        *isNoted = YES;
        void (^completion)(void) = [self completionBlock];
        if (completion)
            completion();
        dropCompletionBlock(self);
    }
#endif
    if (finishes && [self isConcurrent])
        dropCompletionBlock(self);
}
#endif

#ifdef OXOBJC_ABI_APPLE

// Observes a dependency for the operation that waits for it. The dependency keeps it and it is never removed,
// since a notification may be on its way when the operation goes.
@interface OXDependencyObserver : NSObject {
  @public
    id weakDependent;
}
@end

@implementation OXDependencyObserver

- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    [objc_loadWeak(&weakDependent) performSelector:@selector(_updateReadyState)];
}

- (void)dealloc {
    objc_storeWeak(&weakDependent, nil);
    [super dealloc];
}

@end

// Base misses a dependency that finishes while it is being added, and fails for ever to remove one that had finished.
OX_WRAP("NSOperation", "-addDependency:", void, addDependency, NSOperation *other) {
    if (other == self || ![other isKindOfClass:[NSOperation class]])
        return addDependencyOriginal(self, _cmd, other);
    if (!other.isFinished) {
        OXDependencyObserver *observer = [[OXDependencyObserver new] autorelease];
        objc_storeWeak(&observer->weakDependent, self);
        objc_setAssociatedObject(other, observer, observer, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
        [other addObserver:observer forKeyPath:@"isFinished" options:OXObservingChangeUnderWay context:NULL];
    }
    NSRecursiveLock *lock = *(id *)baseIvar(self, "lock");
    NSMutableArray **dependencies = baseIvar(self, "dependencies");
    BOOL *isReady = baseIvar(self, "ready");
    [lock lock];
    *dependencies = *dependencies ?: [NSMutableArray new];
    if ([*dependencies indexOfObjectIdenticalTo:other] == NSNotFound) {
        [self willChangeValueForKey:@"dependencies"];
        [*dependencies addObject:other];
        if (*isReady && !other.isFinished && ![self isCancelled]) {
            [self willChangeValueForKey:@"isReady"];
            *isReady = NO;
            [self didChangeValueForKey:@"isReady"];
        }
        [self didChangeValueForKey:@"dependencies"];
    }
    [lock unlock];
}

OX_WRAP("NSOperation", "-removeDependency:", void, removeDependency, NSOperation *other) {
    NSRecursiveLock *lock = *(id *)baseIvar(self, "lock");
    [lock lock];
    NSMutableArray *dependencies = *(id *)baseIvar(self, "dependencies");
    NSUInteger index = dependencies ? [dependencies indexOfObjectIdenticalTo:other] : NSNotFound;
    if (index != NSNotFound) {
        [self willChangeValueForKey:@"dependencies"];
        [dependencies removeObjectAtIndex:index];
        [self performSelector:@selector(_updateReadyState)];
        [self didChangeValueForKey:@"dependencies"];
    }
    [lock unlock];
}

@implementation NSOperation (OXProperties)

// Base turns this off for a subclass's own keys too.
+ (BOOL)automaticallyNotifiesObserversForKey:(NSString *)key {
    return ![key isEqual:@"queuePriority"] && [super automaticallyNotifiesObserversForKey:key];
}

// A subclass may announce either name.
+ (NSSet *)keyPathsForValuesAffectingIsFinished {
    return self == [NSOperation class] || self == [NSBlockOperation class] ? nil : [NSSet setWithObject:@"finished"];
}

+ (NSSet *)keyPathsForValuesAffectingIsReady {
    return self == [NSOperation class] || self == [NSBlockOperation class] ? nil : [NSSet setWithObject:@"ready"];
}

- (BOOL)isAsynchronous {
    return NO;
}

- (NSString *)name {
    return objc_getAssociatedObject(self, @selector(name));
}

- (void)setName:(NSString *)name {
    objc_setAssociatedObject(self, @selector(name), name, OBJC_ASSOCIATION_COPY);
}

- (NSQualityOfService)qualityOfService {
    NSNumber *quality = objc_getAssociatedObject(self, @selector(qualityOfService));
    return quality ? quality.integerValue : NSQualityOfServiceDefault;
}

- (void)setQualityOfService:(NSQualityOfService)quality {
    objc_setAssociatedObject(self, @selector(qualityOfService), @(quality), OBJC_ASSOCIATION_RETAIN);
}

@end

#endif
