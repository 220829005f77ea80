// A suite of defaults has a domain of its own, and a URL may be a value.
//! needs: apple-foundation arc
#include "test.h"

int main(void) {
    @autoreleasepool {
        NSString *name = [@"org.example." stringByAppendingString:NSUUID.UUID.UUIDString];
        NSUserDefaults *suite = [[NSUserDefaults alloc] initWithSuiteName:name], *standard = NSUserDefaults.standardUserDefaults;
        [suite registerDefaults:@{@"size" : @1}];
        [suite setInteger:2 forKey:@"size"];
        CHECK([[[NSUserDefaults alloc] initWithSuiteName:name] integerForKey:@"size"] == 2 && [standard integerForKey:@"size"] == 1);
        CHECK([[standard persistentDomainForName:name] isEqual:@{@"size" : @2}] && [suite.dictionaryRepresentation[@"size"] isEqual:@2]);
        [suite removeObjectForKey:@"size"];
        CHECK([suite integerForKey:@"size"] == 1);

        for (NSURL *url in @[ [NSURL fileURLWithPath:@"/a b"], [NSURL URLWithString:@"scheme://host/a?b"] ]) {
            [suite setURL:url forKey:@"place"];
            CHECK([[suite URLForKey:@"place"] isEqual:url]);
        }
        [suite removePersistentDomainForName:name];
        CHECK(![suite URLForKey:@"place"] && ![[NSUserDefaults alloc] initWithSuiteName:NSGlobalDomain]);
    }
}
