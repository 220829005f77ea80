// Base gives a relative URL its base's query and fragment, and leaves "." and ".." in it. This follows RFC 3986.
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

// What a URL's `_data` points to. A part that was taken from the base is the same pointer as the base's.
typedef struct {
    id absoluteString;
    const char *scheme, *user, *password, *host, *port, *path, *parameters, *query, *fragment;
    BOOL pathIsAbsolute;
} Parts;

OX_WRAP("NSURL", "-initWithString:relativeToURL:", id, initRelative, NSString *string, NSURL *base) {
    NSURL *url = initRelativeOriginal(self, _cmd, string, base);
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

OX_WRAP("NSURL", "-path", NSString *, path) {
    NSString *text = pathOriginal(self, _cmd);
    return [self baseURL] && [text containsString:@"/."] ? [self absoluteURL].path : text;
}

#endif
