// One thread makes batches of orders and hands them over; another prices and frees them.
#include "kit.h"

enum { BATCHES = 600, ORDERS = 100, ITEMS = 4 };

@interface Item : Root
@property(nonatomic, strong) Number *price, *quantity;
@end

@implementation Item
+ (instancetype)itemWithPrice:(long)price quantity:(long)quantity {
    Item *item = [self new];
    item.price = [Number numberWithValue:price];
    item.quantity = [Number numberWithValue:quantity];
    return item;
}

- (Number *)cost { return [Number numberWithValue:self.price.value * self.quantity.value]; }
@end

@interface Order : Root
@property(nonatomic, strong) List<Item *> *items;
@end

@implementation Order
@end

@interface Stage : Root
@property(nonatomic, strong) Channel<List<Order *> *> *channel;
@property(nonatomic) long total;
@end

@implementation Stage
@end

@interface Shop : Stage <Job>
@end

@implementation Shop
- (Order *)takeOrder:(unsigned long *)seed {
    Order *order = [Order new];
    order.items = [List list];
    for (long quantity = 1; quantity <= ITEMS; quantity++) {
        long price = randomBelow(seed, 1000);
        self.total += price * quantity;
        [order.items addObject:[Item itemWithPrice:price quantity:quantity]];
    }
    return order;
}

- (void)run {
    unsigned long seed = 6;
    for (int i = 0; i < BATCHES; i++)
        @autoreleasepool {
            List<Order *> *batch = [List list];
            while (batch.count < ORDERS)
                [batch addObject:[self takeOrder:&seed]];
            [self.channel send:batch];
        }
    [self.channel close];
}
@end

@interface Till : Stage <Job>
@end

@implementation Till
- (void)run {
    for (List<Order *> *batch; (batch = [self.channel receive]);)
        @autoreleasepool {
            long sum = 0;
            for (Order *order in batch)
                for (Item *item in order.items)
                    sum += item.cost.value;
            self.total += sum;
        }
}
@end

void pipeline(void) {
    Shop *shop = [Shop new];
    Till *till = [Till new];
    shop.channel = till.channel = [Channel new];
    List<id<Job>> *jobs = [List list];
    [jobs addObject:shop];
    [jobs addObject:till];
    runInParallel(jobs);
    CHECK(till.total > 0 && till.total == shop.total);
}
