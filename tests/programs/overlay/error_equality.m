// Errors are equal if their domains, codes and user information are.
//! needs: foundation|apple-foundation arc
#include "test.h"

static NSError *error(NSString *domain, NSInteger code, NSDictionary *info) {
    return [NSError errorWithDomain:domain code:code userInfo:info];
}

int main(void) {
    @autoreleasepool {
        NSError *plain = error(@"a", 1, nil), *detailed = error(@"a", 1, @{@"k" : @"v"});
        CHECK([plain isEqual:error(@"a", 1, @{})] && [detailed isEqual:error(@"a", 1, @{@"k" : @"v"})]);
        CHECK(![plain isEqual:detailed] && ![plain isEqual:error(@"b", 1, nil)] && ![plain isEqual:error(@"a", 2, nil)]);
        CHECK([[NSError new] isEqual:[NSError new]]);
        CHECK(![plain isEqual:nil] && ![plain isEqual:@"a"]);
        CHECK([[NSSet setWithObject:plain] containsObject:error(@"a", 1, nil)]);
    }
}
