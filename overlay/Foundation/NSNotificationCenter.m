// Base leaks an observer's block: always in 1.28, and in 1.31 once it has gone to a queue.
#include "../support.h"

@interface OXBlockObserver : NSObject {
  @public
    GSNotificationBlock block;
    NSOperationQueue *queue;
    NSString *name;
    // Only compared.
    id object;
}
@end

@implementation OXBlockObserver

- (void)observe:(NSNotification *)notification {
    // The block may remove its own observer.
    GSNotificationBlock kept = [block copy];
    @try {
        if (queue)
            [queue addOperationWithBlock:^{ kept(notification); }];
        else
            kept(notification);
    } @finally {
        [kept release];
    }
}

- (void)dealloc {
    [block release];
    [queue release];
    [name release];
    [super dealloc];
}

@end

@implementation NSNotificationCenter (OXBlocks)

- (id)addObserverForName:(NSString *)name
                  object:(id)object
                   queue:(NSOperationQueue *)queue
              usingBlock:(GSNotificationBlock)block {
    OXBlockObserver *observer = [[OXBlockObserver new] autorelease];
    observer->block = [block copy];
    observer->queue = [queue retain];
    observer->name = [name copy];
    observer->object = object;
    objc_setAssociatedObject(self, observer, observer, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    [self addObserver:observer selector:@selector(observe:) name:name object:object];
    return observer;
}

@end

OX_WRAP("NSNotificationCenter", "-removeObserver:name:object:", void, removeObserver, id any, NSString *name,
        id object) {
    removeObserverOriginal(self, _cmd, any, name, object);
    // Old code passes an observer that it has already freed, so this only looks the address up.
    OXBlockObserver *observer = any ? objc_getAssociatedObject(self, any) : nil;
    if (observer && observer == any && (!name || [name isEqual:observer->name]) &&
        (!object || object == observer->object))
        objc_setAssociatedObject(self, observer, nil, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
}
