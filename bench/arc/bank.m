// Two tellers move money among the same accounts, with @synchronized and atomic properties.
#include "kit.h"

enum { ACCOUNTS = 1000, OPENING_BALANCE = 500, TRANSFERS = 60000 };

@interface Receipt : Root
@property(nonatomic, strong) Number *amount;
@end

@implementation Receipt
@end

@interface Account : Root
@property(strong) Number *balance;
@property(strong) Receipt *lastReceipt;
@end

@implementation Account
- (bool)apply:(Receipt *)receipt sign:(int)sign {
    @synchronized(self) {
        long balance = self.balance.value + sign * receipt.amount.value;
        if (balance < 0)
            return false;
        self.balance = [Number numberWithValue:balance];
        self.lastReceipt = receipt;
        return true;
    }
}
@end

@interface Teller : Root <Job>
@property(nonatomic, strong) List<Account *> *accounts;
@property(nonatomic) unsigned long seed;
@end

@implementation Teller
- (Account *)anyAccount { return self.accounts[randomBelow(&_seed, ACCOUNTS)]; }

- (void)run {
    for (int i = 0; i < TRANSFERS; i++)
        @autoreleasepool {
            Receipt *receipt = [Receipt new];
            receipt.amount = [Number numberWithValue:randomBelow(&_seed, 100)];
            if ([self.anyAccount apply:receipt sign:-1])
                [self.anyAccount apply:receipt sign:1];
        }
}
@end

void bank(void) {
    List<Account *> *accounts = [List list];
    for (int i = 0; i < ACCOUNTS; i++) {
        [accounts addObject:[Account new]];
        accounts[i].balance = [Number numberWithValue:OPENING_BALANCE];
    }
    List<Teller *> *tellers = [List list];
    for (int i = 0; i < 2; i++) {
        [tellers addObject:[Teller new]];
        tellers[i].accounts = accounts;
        tellers[i].seed = i;
    }
    runInParallel((List *)tellers);
    long total = 0;
    for (Account *account in accounts) {
        CHECK(account.lastReceipt);
        total += account.balance.value;
    }
    CHECK(total == ACCOUNTS * OPENING_BALANCE);
}
