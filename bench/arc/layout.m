// Lays out a tree of views and sends it taps, with weak parents and delegates.
#include "kit.h"

@interface Frame : Root
@property(nonatomic) long x, y, width, height;
@end

@implementation Frame
+ (instancetype)x:(long)x y:(long)y width:(long)width height:(long)height {
    Frame *frame = [self new];
    frame.x = x;
    frame.y = y;
    frame.width = width;
    frame.height = height;
    return frame;
}

- (bool)containsX:(long)x y:(long)y {
    return x >= self.x && x < self.x + self.width && y >= self.y && y < self.y + self.height;
}
@end

@class View;

@protocol ViewDelegate
- (void)viewWasTapped:(View *)view;
@optional
- (void)viewWillLayOut:(View *)view;
- (void)viewDidLayOut:(View *)view;
@end

@interface View : Root
@property(nonatomic, weak) View *superview;
@property(nonatomic, weak) Root<ViewDelegate> *delegate;
@property(nonatomic, readonly) List<View *> *subviews;
@property(strong) Frame *frame;
@end

@implementation View
- (instancetype)init {
    if ((self = [super init]))
        _subviews = [List list];
    return self;
}

- (void)addSubview:(View *)view {
    view.superview = self;
    [self.subviews addObject:view];
}

- (void)layOut {
    Root<ViewDelegate> *delegate = self.delegate;
    if ([delegate respondsToSelector:@selector(viewWillLayOut:)])
        [delegate viewWillLayOut:self];
    for (View *view in self.subviews)
        [view layOut];
    if ([delegate respondsToSelector:@selector(viewDidLayOut:)])
        [delegate viewDidLayOut:self];
}

- (View *)viewAtX:(long)x y:(long)y {
    for (View *view in self.subviews)
        if ([view.frame containsX:x y:y])
            return [view viewAtX:x y:y];
    return self;
}

- (void)tap {
    [self.delegate viewWasTapped:self];
    [self.superview tap];
}
@end

@interface StackView : View
@property(nonatomic) bool isVertical;
@end

@implementation StackView
- (void)layOut {
    Frame *frame = self.frame;
    long count = self.subviews.count, width = frame.width / count, height = frame.height / count;
    for (long i = 0; i < count; i++)
        self.subviews[i].frame = self.isVertical
                                     ? [Frame x:frame.x y:frame.y + i * height width:frame.width height:height]
                                     : [Frame x:frame.x + i * width y:frame.y width:width height:frame.height];
    [super layOut];
}
@end

@interface Controller : Root <ViewDelegate>
@property(nonatomic) long taps, leafArea;
@end

@implementation Controller
- (View *)makeViewWithLevels:(int)levels {
    StackView *stack = levels ? [StackView new] : nil;
    stack.isVertical = levels % 2;
    for (int i = 0; stack && i < 4; i++)
        [stack addSubview:[self makeViewWithLevels:levels - 1]];
    View *view = stack ?: [View new];
    view.delegate = self;
    return view;
}

- (void)viewWasTapped:(View *)view { self.taps++; }

- (void)viewDidLayOut:(View *)view {
    if (view.subviews.count == 0)
        self.leafArea += view.frame.width * view.frame.height;
}
@end

void layout(void) {
    enum { LEVELS = 5, SIDE = 1024, PASSES = 20, TAPS = 250 };
    unsigned long seed = 3;
    Controller *controller = [Controller new];
    __weak View *gone;
    @autoreleasepool {
        View *window = gone = [controller makeViewWithLevels:LEVELS];
        window.frame = [Frame x:0 y:0 width:SIDE height:SIDE];
        for (int pass = 0; pass < PASSES; pass++)
            @autoreleasepool {
                [window layOut];
                for (int i = 0; i < TAPS; i++) {
                    long x = randomBelow(&seed, SIDE);
                    [[window viewAtX:x y:randomBelow(&seed, SIDE)] tap];
                }
            }
    }
    CHECK(!gone && controller.leafArea == PASSES * SIDE * SIDE && controller.taps == PASSES * TAPS * (LEVELS + 1));
}
