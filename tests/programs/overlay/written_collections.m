// A collection is written to a file as XML, and comes back whole. Text can be read without asking its encoding.
//! needs: apple-foundation arc
#include "test.h"

int main(void) {
    @autoreleasepool {
        NSDictionary *settings = @{@"count" : @5, @"list" : @[ @"\u00e9", @2.5 ]};
        CHECK([settings writeToFile:@"settings.plist" atomically:YES]);
        CHECK([[NSString stringWithContentsOfFile:@"settings.plist" usedEncoding:NULL error:NULL] hasPrefix:@"<?xml"]);
        CHECK([[NSDictionary dictionaryWithContentsOfFile:@"settings.plist"] isEqual:settings]);

        NSURL *url = [NSURL fileURLWithPath:@"list.plist"];
        NSArray *list = settings[@"list"];
        CHECK([list writeToURL:url atomically:NO]);
        CHECK([[NSString stringWithContentsOfURL:url usedEncoding:NULL error:NULL] hasPrefix:@"<?xml"]);
        CHECK([[NSArray arrayWithContentsOfURL:url] isEqual:list]);
    }
}
