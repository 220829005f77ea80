// AppKit's methods that keep a block copy it and let it go. None of these needs a display.
//! needs: apple-foundation blocks
//! link: -framework AppKit
#include "support/keeping.h"

#import <AppKit/AppKit.h>

static void (^answer)(NSInteger);

// Answers later, as a sheet would.
@interface Documents : NSDocumentController
@end

@implementation Documents
- (id)_setupOpenPanel {
    return nil;
}
- (void)beginOpenPanel:(NSOpenPanel *)panel forTypes:(NSArray *)types completionHandler:(void (^)(NSInteger))handler {
    answer = [handler copy];
}
@end

// These skip all that would draw.
@interface Panel : NSSavePanel
@end

@implementation Panel
- (void)makeKeyAndOrderFront:(id)sender {
}
@end

@interface Grid : NSCollectionView
@end

@implementation Grid
- (void)reloadData {
}
@end

// These are never initialized, so they cannot be deallocated either.
static id documents, grid;
static Panel *panel;

int main(void) {
    @autoreleasepool {
        NSAccessibilityCustomAction *action = KEEPING(
            [[[NSAccessibilityCustomAction alloc] initWithName:@"act" handler:^(BOOL flag) { [witness note]; }] autorelease]);
        USE_AND_RELEASE(action, 1, action.handler(YES));
        action = [NSAccessibilityCustomAction new];
        [KEEPING([action setHandler:^(BOOL flag) { [witness note]; }], action) release];
        USE_AND_RELEASE(action, 1, action.handler(YES));

        NSStoryboardSegue *segue = KEEPING(
            [NSStoryboardSegue segueWithIdentifier:@"next" source:nil destination:nil performHandler:^{ [witness note]; }]);
        USE_AND_RELEASE(segue, 1, [segue perform]);

        NSAnimationContext *context = [NSAnimationContext new];
        [KEEPING([context setCompletionHandler:^{ [witness note]; }], context) release];
        USE_AND_RELEASE(context, 1, context.completionHandler());

        KEEPING([documents = [Documents alloc] beginOpenPanelWithCompletionHandler:^(NSArray *urls) { [witness note]; }], (id)nil);
        USE_AND_RELEASE(answer, 1, answer(NSCancelButton));

        panel = class_createInstance(objc_getClass("Panel"), 0);
        KEEPING([panel beginWithCompletionHandler:^(NSInteger result) { [witness note]; }], (id)nil);
        USE_AND_RELEASE((id)nil, 0, [panel beginWithCompletionHandler:^(NSInteger result){}]);

        __block int steps = 0;
        [NSAnimationContext runAnimationGroup:^(NSAnimationContext *current) { CHECK_EQUAL(steps++, 0); }
                            completionHandler:^{ CHECK_EQUAL(steps++, 1); }];
        grid = [Grid alloc];
        [grid performBatchUpdates:^{ CHECK_EQUAL(steps++, 2); }
                completionHandler:^(BOOL finished) { CHECK_EQUAL(steps++, 3); }];
        CHECK_EQUAL(steps, 4);
    }
}
