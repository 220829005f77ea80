#include "test.h"

void plugin_is_loading(void);

@interface Waiter : Root @end
@implementation Waiter
+ (void)load { plugin_is_loading(); }
@end
