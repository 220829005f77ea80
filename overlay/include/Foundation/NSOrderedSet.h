#pragma once
#pragma GCC system_header

/*
 * Base declares this method's indent as a BOOL, unlike those of the other collections. ARC would
 * then refuse to send it to an `id`, so that declaration is moved out of the way.
 */
#import <GNUstepBase/GSVersionMacros.h>
#import <GNUstepBase/GSBlocks.h>
#import <Foundation/NSObject.h>
#import <Foundation/NSEnumerator.h>
#import <Foundation/NSIndexSet.h>
#import <Foundation/NSKeyedArchiver.h>
#define indent oxobjc_misdeclared
#include_next <Foundation/NSOrderedSet.h>
#undef indent

@interface NSOrderedSet (OXDescription)
- (NSString *)descriptionWithLocale:(id)locale indent:(NSUInteger)level;
@end

@interface NSOrderedSet (OXRanges)
+ (instancetype)orderedSetWithOrderedSet:(NSOrderedSet *)other range:(NSRange)range copyItems:(BOOL)copies;
@end
