// Base runs past the end of the range for lines and composed characters, and ignores the reverse option.
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

typedef void (^Visitor)(NSString *substring, NSRange range, NSRange enclosing, BOOL *stop);

// The range of the unit that holds `index`, and with `enclosing` that of its terminator too.
static NSRange unitAt(NSString *text, NSUInteger index, NSUInteger kind, NSRange *enclosing) {
    if (kind == NSStringEnumerationByComposedCharacterSequences)
        return *enclosing = [text rangeOfComposedCharacterSequenceAtIndex:index];
    NSUInteger start, end, contentsEnd;
    if (kind == NSStringEnumerationByLines)
        [text getLineStart:&start end:&end contentsEnd:&contentsEnd forRange:NSMakeRange(index, 0)];
    else
        [text getParagraphStart:&start end:&end contentsEnd:&contentsEnd forRange:NSMakeRange(index, 0)];
    *enclosing = NSMakeRange(start, end - start);
    return NSMakeRange(start, contentsEnd - start);
}

OX_WRAP("NSString", "-enumerateSubstringsInRange:options:usingBlock:", void, enumerate, NSRange range,
        NSStringEnumerationOptions options, Visitor block) {
    NSUInteger kind = options & 0xff;
    BOOL wantsText = !(options & NSStringEnumerationSubstringNotRequired), stop = NO;
    if (NSMaxRange(range) > [self length])
        [NSException raise:NSRangeException format:@"%@ is beyond the string's end", NSStringFromRange(range)];
    if (options & NSStringEnumerationReverse) {
        NSMutableArray *found = [NSMutableArray array];
        NSStringEnumerationOptions forwards = (options & ~NSStringEnumerationReverse) | NSStringEnumerationSubstringNotRequired;
        enumerate(self, _cmd, range, forwards, ^(NSString *text, NSRange unit, NSRange enclosing, BOOL *stop) {
            [found addObject:@[ [NSValue valueWithRange:unit], [NSValue valueWithRange:enclosing] ]];
        });
        for (NSUInteger index = found.count; index-- > 0 && !stop;) {
            NSRange unit = [found[index][0] rangeValue];
            block(wantsText ? [self substringWithRange:unit] : nil, unit, [found[index][1] rangeValue], &stop);
        }
    } else if (kind == NSStringEnumerationByWords || kind == NSStringEnumerationBySentences) {
        enumerateOriginal(self, _cmd, range, options, block);
    } else {
        while (range.length > 0 && !stop) {
            NSRange enclosing, whole = unitAt(self, range.location, kind, &enclosing);
            NSRange unit = NSMakeRange(range.location, NSIntersectionRange(whole, range).length);
            enclosing = NSMakeRange(range.location, MAX(NSIntersectionRange(enclosing, range).length, 1));
            NSUInteger length = [self length];
            block(wantsText ? [self substringWithRange:unit] : nil, unit, enclosing, &stop);
            // The block may change what it was given.
            range = NSMakeRange(NSMaxRange(enclosing) + [self length] - length, range.length - enclosing.length);
        }
    }
}

#endif
