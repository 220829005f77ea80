// A sales report from chains of filter, map, group and sort, each of which takes a block.
#include "kit.h"

#if HAS_BLOCKS
@interface List (Queries)
@end

@implementation List (Queries)
- (void)each:(void (^)(id object))visit {
    for (id object in self)
        visit(object);
}

- (List *)filter:(bool (^)(id object))test {
    List *kept = [List list];
    [self each:^(id object) {
        if (test(object))
            [kept addObject:object];
    }];
    return kept;
}

- (List *)map:(id (^)(id object))transform {
    List *results = [List list];
    [self each:^(id object) { [results addObject:transform(object)]; }];
    return results;
}

- (id)reduce:(id)initial with:(id (^)(id sum, id object))combine {
    __block id sum = initial;
    [self each:^(id object) { sum = combine(sum, object); }];
    return sum;
}

- (Map *)groupBy:(id (^)(id object))keyOf {
    Map<id, List *> *groups = [Map map];
    [self each:^(id object) {
        id key = keyOf(object);
        [groups[key] ?: (groups[key] = [List list]) addObject:object];
    }];
    return groups;
}

- (List *)sortBy:(id<Comparable> (^)(id object))keyOf {
    if (self.count < 2)
        return self;
    id<Comparable> pivot = keyOf(self[self.count / 2]);
    List *sorted = [List list];
    for (int side = -1; side <= 1; side++) {
        List *part = [self filter:^bool(id object) {
            int order = [keyOf(object) compare:pivot];
            return (order > 0) - (order < 0) == side;
        }];
        [side ? [part sortBy:keyOf] : part each:^(id object) { [sorted addObject:object]; }];
    }
    return sorted;
}
@end

@interface Sale : Root
@property(nonatomic, copy) Text *customer;
@property(nonatomic, strong) Number *price, *quantity;
@end

@implementation Sale
- (Number *)amount { return [Number numberWithValue:self.price.value * self.quantity.value]; }
@end

static Number *sumOf(List<Number *> *numbers) {
    return [numbers reduce:[Number numberWithValue:0]
                      with:^(Number *sum, Number *each) { return [Number numberWithValue:sum.value + each.value]; }];
}

void queries(void) {
    enum { SALES = 6000, CUSTOMERS = 200 };
    unsigned long seed = 5;
    long expected = 0;
    List<Text *> *customers = [List list];
    for (int i = 0; i < CUSTOMERS; i++)
        [customers addObject:[Text textWithFormat:"customer %d", i]];
    List<Sale *> *sales = [List list];
    for (int i = 0; i < SALES; i++) {
        long price = randomBelow(&seed, 500), quantity = randomBelow(&seed, 9);
        expected += quantity > 1 ? price * quantity : 0;
        Sale *sale = [Sale new];
        sale.customer = customers[randomBelow(&seed, CUSTOMERS)];
        sale.price = [Number numberWithValue:price];
        sale.quantity = [Number numberWithValue:quantity];
        [sales addObject:sale];
    }
    List *bulk = [sales filter:^bool(Sale *sale) { return sale.quantity.value > 1; }];
    List *ranked = [bulk sortBy:^(Sale *sale) { return sale.amount; }];
    Map<Text *, List *> *groups = [ranked groupBy:^(Sale *sale) { return sale.customer; }];
    List<Number *> *totals = [groups.allKeys map:^(Text *customer) {
        List<Number *> *amounts = [groups[customer] map:^(Sale *sale) { return sale.amount; }];
        CHECK([amounts[0] compare:amounts.lastObject] <= 0);
        return sumOf(amounts);
    }];
    CHECK(sumOf(totals).value == expected);
}
#endif
