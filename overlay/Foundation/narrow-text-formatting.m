// Formats of ASCII whose directives are a bare %@, %s, or decimal integer, as most are. Base has the rest.
#ifdef OXOBJC_ABI_APPLE
#include "narrow-text.h"

// A run of bytes, or else an object to describe.
typedef struct {
    const char *bytes;
    NSUInteger length;
    id object;
    char digits[20];
} Piece;

enum { mostPieces = 24 };

static void spell(Piece *piece, unsigned long size, BOOL isNegative) {
    char *end = piece->digits + sizeof piece->digits, *start = end;
    do
        *--start = '0' + size % 10;
    while (size /= 10);
    if (isNegative)
        *--start = '-';
    piece->bytes = start;
    piece->length = end - start;
}

// Reads the directive that follows a %, and gives its end, or NULL if it is not of these.
static const char *readDirective(const char *at, const char *end, va_list *arguments, Piece *piece) {
    const char *start = at;
    while (at < end && at - start < 2 && *at == 'l')
        at++;
    BOOL isLong = at > start;
    char letter = at < end ? *at : 0;
    if (letter == 'd' || letter == 'i') {
        long value = isLong ? va_arg(*arguments, long) : va_arg(*arguments, int);
        spell(piece, value < 0 ? -(unsigned long)value : value, value < 0);
    } else if (letter == 'u') {
        spell(piece, isLong ? va_arg(*arguments, unsigned long) : va_arg(*arguments, unsigned), NO);
    } else if (letter == '@' && !isLong) {
        piece->bytes = NULL;
        piece->object = va_arg(*arguments, id);
    } else if (letter == 's' && !isLong) {
        piece->bytes = va_arg(*arguments, const char *);
        if (!piece->bytes || !OXIsASCII(piece->bytes, piece->length = strlen(piece->bytes)))
            return NULL;
    } else {
        return NULL;
    }
    return at + 1;
}

// The number of pieces, or 0 if the format is for Base. It sends no message, so Base can start afresh.
static int split(const OXText *format, va_list *arguments, Piece *pieces) {
    const char *at = format->bytes, *end = at + format->length;
    int count = 0;
    for (; at && at < end && count < mostPieces; count++) {
        if (*at == '%') {
            at = readDirective(at + 1, end, arguments, &pieces[count]);
            continue;
        }
        pieces[count].bytes = at;
        while (at < end && *at && *at != '%')
            at++;
        pieces[count].length = at - pieces[count].bytes;
    }
    return at == end ? count : 0;
}

static NSString *describe(id object) {
    BOOL takesLocale = [object respondsToSelector:@selector(descriptionWithLocale:)];
    return (takesLocale ? [object descriptionWithLocale:nil] : [object description]) ?: @"(null)";
}

static NSString *stringOf(const Piece *piece) {
    return piece->bytes ? [OXNewASCIIString(piece->bytes, piece->length) autorelease] : describe(piece->object);
}

static NSString *newJoined(const Piece *pieces, int count) {
    char bytes[1024];
    NSUInteger length = 0;
    for (int i = 0; i < count; i++) {
        NSString *description = pieces[i].bytes ? nil : describe(pieces[i].object);
        OXText text = {pieces[i].bytes, description ? 0 : pieces[i].length};
        if ((description && !OXGetASCII(description, &text)) || text.length > sizeof bytes - length) {
            NSMutableString *whole = [NSMutableString stringWithCapacity:2 * length + 64];
            [whole appendString:[OXNewASCIIString(bytes, length) autorelease]];
            [whole appendString:description ?: stringOf(&pieces[i])];
            while (++i < count)
                [whole appendString:stringOf(&pieces[i])];
            return [whole copy];
        }
        memcpy(bytes + length, text.bytes, text.length);
        length += text.length;
    }
    // Base's is never tagged, so a weak reference to it goes.
    return OXNewUntaggedString(bytes, length);
}

// Base writes a null pointer as (null), and a Mac as 0x0.
static NSString *withPointersAsNumbers(NSString *format) {
    if (!format || [format rangeOfString:@"%p" options:NSLiteralSearch].location == NSNotFound)
        return format;
    NSMutableArray *parts = [NSMutableArray array];
    for (NSString *part in [format componentsSeparatedByString:@"%%"])
        [parts addObject:[part stringByReplacingOccurrencesOfString:@"%p" withString:@"0x%lx"]];
    return [parts componentsJoinedByString:@"%%"];
}

OX_WRAP("GSPlaceholderString", "-initWithFormat:locale:arguments:", id, initWithFormat, NSString *format, id locale,
        va_list arguments) {
    OXText text;
    Piece pieces[mostPieces];
    int count = 0;
    // A description might change a mutable format, into which the pieces point.
    if (!locale && OXGetASCII(format, &text) && object_getClass(format) != OXTextClasses.changeable) {
        va_list copy;
        va_copy(copy, arguments);
        count = split(&text, &copy, pieces);
        va_end(copy);
    }
    return count ? newJoined(pieces, count)
                 : initWithFormatOriginal(self, _cmd, withPointersAsNumbers(format), locale, arguments);
}

static void appendFormat(NSMutableString *self, SEL _cmd, NSString *format, ...) {
    if (!format)
        return;
    va_list arguments;
    va_start(arguments, format);
    NSString *added = [[NSString alloc] initWithFormat:format locale:nil arguments:arguments];
    va_end(arguments);
    [self appendString:added];
    [added release];
}

__attribute__((constructor)) static void replaceAppendFormat(void) {
    IMP unused;
    OXWrap("GSMutableString", "-appendFormat:", (IMP)appendFormat, &unused);
}

#endif
