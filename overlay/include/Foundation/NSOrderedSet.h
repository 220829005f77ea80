#pragma once
#pragma GCC system_header
#include_next <Foundation/NSOrderedSet.h>

@interface NSOrderedSet (OXRanges)
+ (instancetype)orderedSetWithOrderedSet:(NSOrderedSet *)other range:(NSRange)range copyItems:(BOOL)copies;
@end
