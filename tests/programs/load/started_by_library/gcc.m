//! abi: gcc
void call_program(void);

__attribute__((objc_root_class))
@interface Starter {
    Class isa;
}
@end

@implementation Starter
+ (void)load { call_program(); }
@end
