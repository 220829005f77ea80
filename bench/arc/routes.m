// Finds the shortest routes through a grid of towns, by Dijkstra's algorithm.
#include "kit.h"

@class Road;

@interface Town : Root
@property(nonatomic, strong) List<Road *> *roads;
@property(nonatomic) long number;
@end

@implementation Town
- (unsigned long)hash { return self.number; }
@end

@interface Road : Root
@property(nonatomic, unsafe_unretained) Town *destination;
@property(nonatomic) long length;
@end

@implementation Road
+ (void)join:(Town *)from to:(Town *)to length:(long)length {
    Road *road = [self new];
    road.destination = to;
    road.length = length;
    [from.roads addObject:road];
}
@end

@interface Route : Root <Comparable>
@property(nonatomic, strong) Route *previous;
@property(nonatomic, strong) Town *end;
@property(nonatomic) long length;
@end

@implementation Route
- (Route *)routeByTaking:(Road *)road {
    Route *route = [Route new];
    route.previous = self;
    route.end = road.destination;
    route.length = self.length + road.length;
    return route;
}

- (int)compare:(Route *)other { return (self.length > other.length) - (self.length < other.length); }
@end

@interface List (Heap)
@end

@implementation List (Heap)
- (void)push:(id<Comparable>)object {
    long index = self.count;
    [self addObject:object];
    for (; index > 0 && [object compare:self[(index - 1) / 2]] < 0; index = (index - 1) / 2)
        self[index] = self[(index - 1) / 2];
    self[index] = object;
}

- (id)popLeast {
    id least = self[0], last = self.lastObject;
    long index = 0;
    for (long child = 1; child < self.count - 1; index = child, child = 2 * index + 1) {
        child += [self[child + 1] compare:self[child]] < 0;
        if ([last compare:self[child]] <= 0)
            break;
        self[index] = self[child];
    }
    self[index] = last;
    [self removeLastObject];
    return least;
}
@end

static Map<Town *, Route *> *routesFrom(Town *start) {
    Map<Town *, Route *> *best = [Map map];
    List<Route *> *frontier = [List list];
    [frontier push:[Route new]];
    frontier[0].end = start;
    while (frontier.count) {
        Route *route = [frontier popLeast];
        if (best[route.end])
            continue;
        best[route.end] = route;
        for (Road *road in route.end.roads)
            if (!best[road.destination])
                [frontier push:[route routeByTaking:road]];
    }
    return best;
}

void routes(void) {
    enum { SIDE = 50 };
    unsigned long seed = 2;
    List<Town *> *towns = [List list];
    for (long i = 0; i < SIDE * SIDE; i++) {
        Town *town = [Town new];
        town.number = i;
        town.roads = [List list];
        [towns addObject:town];
        long neighbours[] = {i % SIDE ? i - 1 : -1, i - SIDE};
        for (int side = 0; side < 2; side++) {
            if (neighbours[side] < 0)
                continue;
            long length = 1 + randomBelow(&seed, 20);
            [Road join:town to:towns[neighbours[side]] length:length];
            [Road join:towns[neighbours[side]] to:town length:length];
        }
    }
    Map<Town *, Route *> *out = routesFrom(towns[0]), *back = routesFrom(towns.lastObject);
    long length = out[towns.lastObject].length;
    CHECK(out.count == towns.count && length >= 2 * (SIDE - 1));
    for (Route *step = out[towns.lastObject]; step; step = step.previous)
        CHECK(step.length + back[step.end].length == length);
}
