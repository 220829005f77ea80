// A class that counts its living instances. One file of a program may include this.
#pragma once
#include "test.h"

#ifdef __has_feature
#if __has_feature(objc_arc)
#define UNDER_ARC 1
#endif
#endif

static int living_instances;

static inline int living(void) { return __atomic_load_n(&living_instances, __ATOMIC_SEQ_CST); }

@interface Tracked : Root
@end

@implementation Tracked
- (id)init {
    __atomic_add_fetch(&living_instances, 1, __ATOMIC_SEQ_CST);
    return [super init];
}

- (void)dealloc {
    __atomic_sub_fetch(&living_instances, 1, __ATOMIC_SEQ_CST);
#if !UNDER_ARC
    [super dealloc];
#endif
}
@end
