// Two peers exchange quotes. Each keeps and reads its own and the other's, so every object is shared.
#include "kit.h"

enum { ROUNDS = 400, QUOTES = 200, SYMBOLS = 512 };

@interface Quote : Root
@property(nonatomic, strong) Number *bid, *ask;
@property(nonatomic) long symbol;
@end

@implementation Quote
@end

@interface Peer : Root <Job>
@property(nonatomic, strong) Channel<List<Quote *> *> *inbox, *outbox;
@property(nonatomic, strong) List<Quote *> *book;
@property(nonatomic) unsigned long seed;
@property(nonatomic) long spread;
@end

@implementation Peer
- (List<Quote *> *)makeQuotes {
    List<Quote *> *quotes = [List list];
    for (long i = 0; i < QUOTES; i++) {
        Quote *quote = [Quote new];
        quote.symbol = randomBelow(&_seed, SYMBOLS);
        quote.bid = [Number numberWithValue:randomBelow(&_seed, 1000)];
        quote.ask = [Number numberWithValue:quote.bid.value + i];
        [quotes addObject:quote];
    }
    return quotes;
}

- (void)record:(List<Quote *> *)quotes {
    long spread = 0;
    for (Quote *quote in quotes) {
        self.book[quote.symbol] = quote;
        spread += quote.ask.value - quote.bid.value;
    }
    self.spread += spread;
}

- (void)run {
    self.book = [List list];
    while (self.book.count < SYMBOLS)
        [self.book addObject:nil];
    // A peer may run a few rounds ahead, so that neither has to wait at each.
    enum { LEAD = 4 };
    for (int round = 0; round < ROUNDS + LEAD; round++)
        @autoreleasepool {
            if (round < ROUNDS) {
                List<Quote *> *quotes = [self makeQuotes];
                [self.outbox send:quotes];
                [self record:quotes];
            }
            if (round >= LEAD)
                [self record:[self.inbox receive]];
        }
}
@end

void broadcast(void) {
    List<Peer *> *peers = [List list];
    for (int i = 0; i < 2; i++) {
        [peers addObject:[Peer new]];
        peers[i].inbox = [Channel new];
        peers[i].seed = i;
    }
    peers[0].outbox = peers[1].inbox;
    peers[1].outbox = peers[0].inbox;
    runInParallel((List *)peers);
    for (Peer *peer in peers)
        CHECK(peer.spread == (long)ROUNDS * QUOTES * (QUOTES - 1));
}
