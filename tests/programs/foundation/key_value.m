// Key-value coding and observing work on the properties and ivars of ARC classes.
//! needs: foundation arc
#include "tracked.h"

@interface Account : NSObject {
    double _rate;
}
@property(nonatomic) int balance;
@property(nonatomic) BOOL open;
@property(nonatomic) NSRange span;
@property(nonatomic, copy) NSString *holder;
@property(nonatomic, strong) id token;
@property(nonatomic, weak) Account *parent;
@property(nonatomic, copy) int (^fee)(void);
@end

@implementation Account
- (double)rateIvar {
    return _rate;
}
@end

@interface Auditor : NSObject
@end

@implementation Auditor
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    say("%s: %s -> %s", path.UTF8String, [change[NSKeyValueChangeOldKey] description].UTF8String,
        [change[NSKeyValueChangeNewKey] description].UTF8String);
}
@end

static void coding(void) {
    Account *account = [Account new], *parent = [Account new];
    [account setValuesForKeysWithDictionary:@{
        @"balance" : @12, @"open" : @YES, @"rate" : @0.5, @"parent" : parent, @"token" : [Tracked new],
        @"span" : [NSValue valueWithRange:NSMakeRange(1, 2)], @"fee" : ^{ return 3; }
    }];
    [account setValue:@"Ada" forKeyPath:@"parent.holder"];
    CHECK(account.balance == 12 && account.open && account.rateIvar == 0.5);
    CHECK_EQUAL(account.span.length, 2);
    CHECK_EQUAL(account.fee(), 3);
    CHECK_STRING(parent.holder.UTF8String, "Ada");
    CHECK([account valueForKey:@"parent"] == parent);
    CHECK([[(@[ account, account ]) valueForKeyPath:@"@sum.balance"] isEqual:@24]);
}

static void observing(void) {
    __weak Account *weak;
    @autoreleasepool {
        Account *account = [Account new];
        Auditor *auditor = [Auditor new];
        weak = account;
        account.holder = @"Ada";
        account.token = [Tracked new];
        NSKeyValueObservingOptions both = NSKeyValueObservingOptionOld | NSKeyValueObservingOptionNew;
        for (NSString *key in @[ @"balance", @"holder" ])
            [account addObserver:auditor forKeyPath:key options:both context:NULL];
        CHECK(object_getClass(account) != Account.class && account.class == Account.class);
        account.balance = 5;
        account.holder = @"Grace";
        CHECK(weak == account);
        for (NSString *key in @[ @"balance", @"holder" ])
            [account removeObserver:auditor forKeyPath:key];
        account.balance = 6;
    }
    CHECK(weak == nil);
}

int main(void) {
    @autoreleasepool {
        coding();
        observing();
    }
    CHECK_EQUAL(living(), 0);
}
