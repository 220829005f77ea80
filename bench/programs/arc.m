// Usage: arc WORKLOAD. Programs as they are written for the Mac, each of which prints a checksum.
#import <Foundation/Foundation.h>

#pragma mark Models: JSON to objects and back

@interface Order : NSObject
@property(nonatomic, copy) NSString *customer;
@property(nonatomic, copy) NSArray<NSString *> *items;
@property(nonatomic, strong) NSNumber *total;
@end

@implementation Order
@end

static long models(void) {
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

static long views(void) {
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

static long events(void) {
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

#pragma mark Text: counting words

static long words(void) {
    NSMutableString *text = [NSMutableString string];
    for (int i = 0; i < 5000; i++)
        [text appendFormat:@"Word%d%@", i * 31 % 701, i % 12 == 11 ? @"\n" : @" "];
    NSCountedSet *counts = [NSCountedSet set];
    for (NSString *line in [text componentsSeparatedByString:@"\n"])
        for (NSString *word in [line componentsSeparatedByString:@" "])
            [counts addObject:word.lowercaseString];
    NSArray *sorted = [counts.allObjects sortedArrayUsingSelector:@selector(compare:)];
    return [sorted componentsJoinedByString:@", "].length + [counts countForObject:@"word5"];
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

static long interpreter(void) {
    Expression *program = [Expression ofDepth:24];
    long total = 0;
    for (int x = 0; x < 40; x++)
        total += [program valueWith:@{@"x" : @(x)}].longValue;
    return total;
}

static long start_up(void) { return [NSProcessInfo processInfo].arguments.count; }

int main(int argc, char **argv) {
    const struct { const char *name; long (*run)(void); int rounds; } workloads[] = {
        {"start_up", start_up, 1}, {"models", models, 20}, {"views", views, 20},
        {"events", events, 20},    {"words", words, 20},   {"interpreter", interpreter, 20}};
    for (size_t i = 0; argc == 2 && i < sizeof workloads / sizeof *workloads; i++) {
        if (strcmp(argv[1], workloads[i].name) != 0)
            continue;
        long checksum = 0;
        for (int round = 0; round < workloads[i].rounds; round++)
            @autoreleasepool {
                checksum += workloads[i].run();
            }
        printf("%ld\n", checksum);
        return 0;
    }
    return 2;
}
