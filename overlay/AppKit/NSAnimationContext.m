// GUI keeps only the address of a completion handler, and drops a group's blocks without calling them.
#include "../support.h"

#import <AppKit/NSAnimationContext.h>

OX_KEEP_ARGUMENT("NSAnimationContext", "-setCompletionHandler:", setCompletionHandler)

@implementation NSAnimationContext (OXBlocks)

// Nothing is animated, so the changes are complete as soon as they are made.
+ (void)runAnimationGroup:(GSAnimationContextChanges)changes
        completionHandler:(GSAnimationContextCompletionHandler)completion {
    changes([self currentContext]);
    if (completion)
        completion();
}

@end
