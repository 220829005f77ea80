// Base calls one accessor for each intent and with a stray argument, and another not at all.
// Neither of its classes releases what it holds.
#include "../support.h"

@implementation NSFileCoordinator (OXBlocks)

- (void)coordinateAccessWithIntents:(NSArray *)intents
                              queue:(NSOperationQueue *)queue
                         byAccessor:(GSAccessorCallbackHandler)accessor {
    [queue addOperationWithBlock:^{ accessor(nil); }];
}

- (void)dealloc {
    [self.purposeIdentifier release];
    [super dealloc];
}

@end

@implementation NSFileAccessIntent (OXOwnership)

- (void)dealloc {
    [self.URL release];
    [super dealloc];
}

@end

OX_WRAP("NSFileCoordinator", "-prepareForReadingItemsAtURLs:options:writingItemsAtURLs:options:error:byAccessor:",
        void, prepare, NSArray *reading, NSUInteger readingOptions, NSArray *writing, NSUInteger writingOptions,
        NSError **error, void (^accessor)(void (^)(void))) {
    prepareOriginal(self, _cmd, reading, readingOptions, writing, writingOptions, error, accessor);
    accessor(^{});
}

#if GNUSTEP_BASE_MINOR_VERSION < 29

OX_WRAP("NSFileAccessIntent", "+readingIntentWithURL:options:", id, reading, NSURL *URL, NSUInteger options) {
    return [readingOriginal(self, _cmd, URL, options) autorelease];
}

OX_WRAP("NSFileAccessIntent", "+writingIntentWithURL:options:", id, writing, NSURL *URL, NSUInteger options) {
    return [writingOriginal(self, _cmd, URL, options) autorelease];
}

#endif
