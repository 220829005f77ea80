// Base drops these blocks without calling them.
#include "../support.h"

@implementation NSProcessInfo (OXBlocks)

- (void)performActivityWithOptions:(NSActivityOptions)options
                            reason:(NSString *)reason
                        usingBlock:(GSPerformActivityBlock)block {
    block();
}

- (void)performExpiringActivityWithReason:(NSString *)reason usingBlock:(GSPerformExpiringActivityBlock)block {
    [[[NSOperationQueue new] autorelease] addOperationWithBlock:^{ block(NO); }];
}

@end
