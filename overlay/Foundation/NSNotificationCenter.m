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

#if GNUSTEP_BASE_MINOR_VERSION < 29

// This Base goes on sending to an observer that has gone. So each has one of these, which goes with it.
@interface OXObserverRemover : NSObject {
  @public
    NSNotificationCenter *center;
    // Only compared.
    id observer;
}
@end

@implementation OXObserverRemover

- (void)dealloc {
    [center removeObserver:observer];
    [center release];
    [super dealloc];
}

@end

OX_WRAP("NSNotificationCenter", "-addObserver:selector:name:object:", void, addObserver, id observer, SEL selector,
        NSString *name, id object) {
    addObserverOriginal(self, _cmd, observer, selector, name, object);
    // A class never goes, and the centre itself keeps a block's observer.
    if (object_isClass(observer) || observer == self || object_getClass(observer) == [OXBlockObserver class])
        return;
    @synchronized([OXObserverRemover class]) {
        if (!objc_getAssociatedObject(observer, self)) {
            OXObserverRemover *remover = [OXObserverRemover new];
            remover->center = [self retain];
            remover->observer = observer;
            objc_setAssociatedObject(observer, self, remover, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
            [remover release];
        }
    }
}

#endif
