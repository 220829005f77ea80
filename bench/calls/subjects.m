#include "calls.h"

@implementation Small
@synthesize identifier, title;
+ (long)kind { return 1; }
- (Box)boxAt:(long)index named:(const char *)name scale:(double)scale { return (Box){index}; }
- (void)didStore {}
@end

@implementation Large @end
@implementation Below1 @end
@implementation Below2 @end
@implementation Below3 @end
@implementation Deep @end

Class small, large, deep;

void findSubjects(id *objects) {
    if (!deep) {
        small = [Small class];
        large = [Large class];
        deep = [Deep class];
    }
}

extern const Row classRows[], memberRows[], protocolRows[], languageRows[];
const Row *const rowTables[] = {classRows, memberRows, protocolRows, languageRows, NULL};
