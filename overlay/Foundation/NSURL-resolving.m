// Base gives a relative URL its base's query and fragment, and leaves "." and ".." in it. This follows RFC 3986.
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

// What a URL's `_data` points to. A part that was taken from the base is the same pointer as the base's.
typedef struct {
    id absoluteString;
    const char *scheme, *user, *password, *host, *port, *path, *parameters, *query, *fragment;
    BOOL pathIsAbsolute, showsEmptyPath, hasNoPath;
} Parts;

// Where a query or a fragment starts straight after the host, which Base would take for more of the host.
static NSUInteger endOfBareHost(NSString *string) {
    const char *text = [string isKindOfClass:NSString.class] ? string.UTF8String : NULL;
    const char *slashes = text ? text + strcspn(text, "/?#") : "";
    if (strncmp(slashes, "//", 2) || (slashes > text && slashes[-1] != ':'))
        return 0;
    const char *end = slashes + 2 + strcspn(slashes + 2, "/?#");
    return (*end == '?' || *end == '#') && strlen(text) == string.length ? end - text : 0;
}

OX_WRAP("NSURL", "-initWithString:relativeToURL:", id, initRelative, NSString *string, NSURL *base) {
    NSUInteger end = endOfBareHost(string);
    NSURL *url = initRelativeOriginal(self, _cmd, end ? [string stringByReplacingCharactersInRange:NSMakeRange(end, 0) withString:@"/"] : string, base);
    if (url && end) {
        (*(Parts **)OXIvar(url, "_data"))->hasNoPath = YES;
        NSString **written = OXIvar(url, "_urlString");
        [*written release];
        *written = [string copy];
    }
    if (!url.baseURL)
        return url;
    Parts *own = *(Parts **)OXIvar(url, "_data"), *its = *(Parts **)OXIvar(url.baseURL, "_data");
    BOOL hasPath = own->pathIsAbsolute || (own->path && *own->path);
    if (own->fragment == its->fragment)
        own->fragment = NULL;
    if (hasPath && own->query == its->query)
        own->query = NULL;
    if (hasPath && own->parameters == its->parameters)
        own->parameters = NULL;
    return url;
}

// `path` starts with a slash.
static NSString *withoutDots(NSString *path) {
    NSMutableArray *kept = [NSMutableArray array];
    BOOL isDots = NO;
    for (NSString *segment in [path componentsSeparatedByString:@"/"]) {
        isDots = [segment isEqual:@"."] || [segment isEqual:@".."];
        if (!isDots)
            [kept addObject:segment];
        else if (segment.length == 2 && kept.count > 1)
            [kept removeLastObject];
    }
    if (isDots)
        [kept addObject:@""];
    return [kept componentsJoinedByString:@"/"];
}

OX_WRAP("NSURL", "-absoluteString", NSString *, absoluteString) {
    // Base would put it together again, without an empty query or fragment.
    if (![self baseURL] && ![self isFileURL])
        return [self relativeString];
    NSString *text = absoluteStringOriginal(self, _cmd);
    if (![self baseURL] || ![text containsString:@"/."])
        return text;
    NSRegularExpression *pathOfURL =
        [NSRegularExpression regularExpressionWithPattern:@"^(?:[^:/?#]++:)?+(?://[^/?#]*+)?+(/[^?#]*+)" options:0 error:NULL];
    NSTextCheckingResult *match = [pathOfURL firstMatchInString:text options:0 range:NSMakeRange(0, text.length)];
    if (!match)
        return text;
    NSRange path = [match rangeAtIndex:1];
    return [text stringByReplacingCharactersInRange:path withString:withoutDots([text substringWithRange:path])];
}

// An application's own scheme keeps its case. Base relies on lower case for those that it loads.
OX_WRAP("NSURL", "-scheme", NSString *, scheme) {
    NSString *lower = schemeOriginal(self, _cmd), *text = [self relativeString];
    if (!lower || [text hasPrefix:lower] || [self baseURL] || text.length < lower.length ||
        [@[ @"data", @"file", @"ftp", @"http", @"https" ] containsObject:lower])
        return lower;
    return [text substringToIndex:lower.length];
}

OX_WRAP("NSURL", "-path", NSString *, path) {
    NSString *text = pathOriginal(self, _cmd);
    return [self baseURL] && [text containsString:@"/."] ? [self absoluteURL].path : text;
}

#endif
