// Base calls one accessor for each intent and with a stray argument, and another not at all.
#include "../support.h"

@implementation NSFileCoordinator (OXBlocks)

- (void)coordinateAccessWithIntents:(NSArray *)intents
                              queue:(NSOperationQueue *)queue
                         byAccessor:(GSAccessorCallbackHandler)accessor {
    [queue addOperationWithBlock:^{ accessor(nil); }];
}

@end

OX_WRAP("NSFileCoordinator", "-prepareForReadingItemsAtURLs:options:writingItemsAtURLs:options:error:byAccessor:",
        void, prepare, NSArray *reading, NSUInteger readingOptions, NSArray *writing, NSUInteger writingOptions,
        NSError **error, void (^accessor)(void (^)(void))) {
    prepareOriginal(self, _cmd, reading, readingOptions, writing, writingOptions, error, accessor);
    accessor(^{});
}
