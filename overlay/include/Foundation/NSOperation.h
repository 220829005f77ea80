#if !defined(OXOBJC_ABI_APPLE)
#  include_next <Foundation/NSOperation.h>
#elif !defined(OXOBJC_NSOPERATION_H)
#  define OXOBJC_NSOPERATION_H

/* Base declares these two as `id`. */
#  import <Foundation/NSObject.h>
#  define currentQueue GSCurrentQueue
#  define mainQueue GSMainQueue
#  include_next <Foundation/NSOperation.h>
#  undef currentQueue
#  undef mainQueue

#  import <Foundation/NSBackgroundActivityScheduler.h>
#  include <dispatch/dispatch.h>

/* These are extensions, since a subclass cannot synthesize a category's property. */
@interface NSOperation ()
@property(readonly, getter=isCancelled) BOOL cancelled;
@property(readonly, getter=isExecuting) BOOL executing;
@property(readonly, getter=isFinished) BOOL finished;
@property(readonly, getter=isReady) BOOL ready;
@property(readonly, getter=isConcurrent) BOOL concurrent;
@property(readonly, getter=isAsynchronous) BOOL asynchronous;
@property(copy) NSString *name;
@property NSQualityOfService qualityOfService;
@end

@interface NSOperationQueue ()
@property(class, readonly) NSOperationQueue *currentQueue;
@property(class, readonly) NSOperationQueue *mainQueue;
@property(getter=isSuspended) BOOL suspended;
@property NSQualityOfService qualityOfService;
/** Where its operations are started. If it is nil, that is a global queue. */
#  if OS_OBJECT_USE_OBJC
@property(strong) dispatch_queue_t underlyingQueue;
#  else
@property dispatch_queue_t underlyingQueue;
#  endif
/** Runs the block after every operation that is in the queue, and before any that comes later. */
- (void)addBarrierBlock:(void (^)(void))barrier;
@end

#endif
