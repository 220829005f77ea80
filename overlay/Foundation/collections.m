// Small methods of collections, values and errors.
//! flags: -fobjc-arc
#ifdef OXOBJC_ABI_APPLE
#import <Foundation/Foundation.h>

NSString *const NSDebugDescriptionErrorKey = @"NSDebugDescription";
NSString *const NSHelpAnchorErrorKey = @"NSHelpAnchor";
NSString *const NSLocalizedFailureErrorKey = @"NSLocalizedFailure";
NSString *const NSMultipleUnderlyingErrorsKey = @"NSMultipleUnderlyingErrorsKey";

typedef BOOL (^IndexTest)(NSUInteger, BOOL *);

@implementation NSDictionary (OXAdditions)

+ (id)sharedKeySetForKeys:(NSArray *)keys {
    return [NSSet setWithArray:keys];
}

- (void)getObjects:(id __unsafe_unretained[])objects andKeys:(id __unsafe_unretained[])keys count:(NSUInteger)count {
    NSUInteger index = 0;
    for (id key in self) {
        if (index == count)
            break;
        if (objects)
            objects[index] = self[key];
        if (keys)
            keys[index] = key;
        index++;
    }
}

@end

@implementation NSMutableDictionary (OXSharedKeys)

+ (instancetype)dictionaryWithSharedKeySet:(id)keys {
    return [self dictionaryWithCapacity:[keys count]];
}

@end

@implementation NSOrderedSet (OXAdditions)

+ (instancetype)orderedSetWithOrderedSet:(NSOrderedSet *)set range:(NSRange)range copyItems:(BOOL)copies {
    return [self orderedSetWithArray:[[NSArray alloc] initWithArray:[set.array subarrayWithRange:range] copyItems:copies]];
}

@end

@implementation NSIndexSet (OXAdditions)

- (NSUInteger)indexPassingTest:(NS_NOESCAPE IndexTest)test {
    return [self indexWithOptions:0 passingTest:test];
}

- (NSUInteger)indexWithOptions:(NSEnumerationOptions)options passingTest:(NS_NOESCAPE IndexTest)test {
    return [self indexInRange:NSMakeRange(0, NSNotFound) options:options passingTest:test];
}

- (NSUInteger)indexInRange:(NSRange)range options:(NSEnumerationOptions)options passingTest:(NS_NOESCAPE IndexTest)test {
    return [self indexesInRange:range options:options passingTest:^BOOL(NSUInteger index, BOOL *stop) {
        return test(index, stop) && (*stop = YES);
    }].firstIndex;
}

- (NSIndexSet *)indexesPassingTest:(NS_NOESCAPE IndexTest)test {
    return [self indexesWithOptions:0 passingTest:test];
}

- (NSIndexSet *)indexesWithOptions:(NSEnumerationOptions)options passingTest:(NS_NOESCAPE IndexTest)test {
    return [self indexesInRange:NSMakeRange(0, NSNotFound) options:options passingTest:test];
}

- (NSIndexSet *)indexesInRange:(NSRange)range options:(NSEnumerationOptions)options passingTest:(NS_NOESCAPE IndexTest)test {
    NSMutableIndexSet *passed = [NSMutableIndexSet indexSet];
    BOOL isReversed = (options & NSEnumerationReverse) != 0, stop = NO;
    NSUInteger index = isReversed ? [self indexLessThanIndex:NSMaxRange(range)] : [self indexGreaterThanOrEqualToIndex:range.location];
    while (!stop && index != NSNotFound && NSLocationInRange(index, range)) {
        if (test(index, &stop))
            [passed addIndex:index];
        index = isReversed ? [self indexLessThanIndex:index] : [self indexGreaterThanIndex:index];
    }
    return passed;
}

@end

@implementation NSIndexPath (OXAdditions)

- (void)getIndexes:(NSUInteger *)indexes range:(NSRange)range {
    if (range.location > self.length || range.length > self.length - range.location)
        [NSException raise:NSRangeException format:@"%@ is beyond %@", NSStringFromRange(range), self];
    for (NSUInteger i = 0; i < range.length; i++)
        indexes[i] = [self indexAtPosition:range.location + i];
}

@end

@implementation NSValue (OXAdditions)

- (void)getValue:(void *)value size:(NSUInteger)size {
    NSUInteger own;
    NSGetSizeAndAlignment(self.objCType, &own, NULL);
    if (own != size)
        [NSException raise:NSInvalidArgumentException format:@"a value of type %s has %lu bytes, not %lu", self.objCType, own, size];
    [self getValue:value];
}

@end

@implementation NSData (OXByteRanges)

- (void)enumerateByteRangesUsingBlock:(NS_NOESCAPE void (^)(const void *, NSRange, BOOL *))block {
    if (self.length)
        block(self.bytes, NSMakeRange(0, self.length), &(BOOL){NO});
}

@end

@implementation NSData (OXBase64)

- (instancetype)initWithBase64Encoding:(NSString *)text {
    return [self initWithBase64EncodedString:text options:NSDataBase64DecodingIgnoreUnknownCharacters];
}

- (NSString *)base64Encoding {
    return [self base64EncodedStringWithOptions:0];
}

@end

@implementation NSError (OXAdditions)

- (NSString *)helpAnchor {
    return self.userInfo[NSHelpAnchorErrorKey];
}

- (NSArray<NSError *> *)underlyingErrors {
    NSArray *first = [NSArray arrayWithObjects:self.userInfo[NSUnderlyingErrorKey], nil];
    return [first arrayByAddingObjectsFromArray:self.userInfo[NSMultipleUnderlyingErrorsKey] ?: @[]];
}

@end

#endif
