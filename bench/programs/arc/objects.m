// Programs that are mostly objects of their own.
#import <Foundation/Foundation.h>

#pragma mark Models: JSON to objects and back

@interface Order : NSObject
@property(nonatomic, copy) NSString *customer;
@property(nonatomic, copy) NSArray<NSString *> *items;
@property(nonatomic, strong) NSNumber *total;
@end

@implementation Order
@end

long models(void) {
    NSMutableArray *source = [NSMutableArray array];
    for (int i = 0; i < 1000; i++) {
        NSString *customer = [NSString stringWithFormat:@"customer %d", i % 97];
        [source addObject:@{@"customer" : customer, @"items" : @[ @"tea", @"rye" ], @"total" : @(i * 7919 % 1009)}];
    }
    NSData *json = [NSJSONSerialization dataWithJSONObject:source options:0 error:NULL];
    NSMutableArray<Order *> *orders = [NSMutableArray array];
    for (NSDictionary *fields in [NSJSONSerialization JSONObjectWithData:json options:0 error:NULL]) {
        Order *order = [Order new];
        [order setValuesForKeysWithDictionary:fields];
        [orders addObject:order];
    }
    [orders sortUsingComparator:^(Order *a, Order *b) { return [a.total compare:b.total]; }];
    NSMutableDictionary<NSString *, NSNumber *> *spent = [NSMutableDictionary dictionary];
    [orders enumerateObjectsUsingBlock:^(Order *order, NSUInteger index, BOOL *stop) {
        spent[order.customer] = @(spent[order.customer].longValue + order.total.longValue);
    }];
    return spent[@"customer 3"].longValue + orders.lastObject.items.count;
}

#pragma mark Views: a tree with weak parents and handlers

@interface View : NSObject
@property(nonatomic, weak) View *parent;
@property(nonatomic, readonly) NSMutableArray<View *> *children;
@property(nonatomic, copy) void (^onLayout)(long depth);
@property(nonatomic) long width;
@end

@implementation View
- (instancetype)initWithLevels:(int)levels {
    if ((self = [super init])) {
        _children = [NSMutableArray array];
        __weak View *weakSelf = self;
        _onLayout = ^(long depth) { weakSelf.width += depth; };
        for (int i = 0; levels > 0 && i < 4; i++) {
            View *child = [[View alloc] initWithLevels:levels - 1];
            child.parent = self;
            [_children addObject:child];
        }
    }
    return self;
}

- (long)layOut {
    long depth = 0;
    for (View *above = self.parent; above; above = above.parent)
        depth++;
    self.onLayout(depth);
    long total = self.width;
    for (View *child in self.children)
        total += [child layOut];
    return total;
}
@end

long views(void) {
    View *root = [[View alloc] initWithLevels:6];
    return [root layOut] + [root layOut];
}

#pragma mark Events: notifications and key-value observing

@interface Sensor : NSObject
@property(nonatomic) long reading;
@property(nonatomic) long heard;
@end

@implementation Sensor
- (void)hear:(NSNotification *)note {
    self.heard += [note.userInfo[@"reading"] longValue];
}

- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    NSDictionary *info = @{@"reading" : change[NSKeyValueChangeNewKey]};
    [[NSNotificationCenter defaultCenter] postNotificationName:@"Reading" object:object userInfo:info];
}
@end

long events(void) {
    Sensor *monitor = [Sensor new];
    [[NSNotificationCenter defaultCenter] addObserver:monitor selector:@selector(hear:) name:@"Reading" object:nil];
    for (int i = 0; i < 40; i++) {
        Sensor *sensor = [Sensor new];
        [sensor addObserver:monitor forKeyPath:@"reading" options:NSKeyValueObservingOptionNew context:NULL];
        for (int step = 1; step <= 50; step++)
            sensor.reading = step;
        [sensor removeObserver:monitor forKeyPath:@"reading"];
    }
    [[NSNotificationCenter defaultCenter] removeObserver:monitor];
    return monitor.heard;
}

#pragma mark An interpreter: a tree of small objects over boxed numbers

typedef NSDictionary<NSString *, NSNumber *> Variables;

@interface Expression : NSObject
@property(nonatomic, copy) NSString *variable;
@property(nonatomic, copy) NSArray<Expression *> *terms;
@end

@implementation Expression
+ (instancetype)ofDepth:(int)depth {
    Expression *expression = [self new];
    if (depth == 0)
        expression.variable = @"x";
    else
        expression.terms = @[ [self ofDepth:depth - 1], [self ofDepth:depth / 2] ];
    return expression;
}

- (NSNumber *)valueWith:(Variables *)variables {
    if (self.variable)
        return variables[self.variable];
    return @([self.terms[0] valueWith:variables].longValue + [self.terms[1] valueWith:variables].longValue % 7);
}
@end

long interpreter(void) {
    Expression *program = [Expression ofDepth:24];
    long total = 0;
    for (int x = 0; x < 40; x++)
        total += [program valueWith:@{@"x" : @(x)}].longValue;
    return total;
}
