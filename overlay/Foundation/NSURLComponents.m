// Base keeps a URL's parts decoded, and so loses %2F, a last slash and the like. These are kept as they are written.
#ifdef OXOBJC_ABI_APPLE
#include "../support.h"

typedef enum { Scheme, User, Password, Host, Port, Path, Query, Fragment, partCount } Part;

// RFC 3986, with a group for each part.
static NSString *const syntax = @"^(?:([a-zA-Z][a-zA-Z0-9+.-]*+):)?"
    "(?://(?:([^:/?#@]*+)(?::([^/?#@]*+))?@)?(\\[[^\\]/?#]*+\\]|[^:/?#@\\[\\]]*+)(?::([0-9]*+))?(?=[/?#]|$)|(?!//))"
    "([^?#]*+)(?:\\?([^#]*+))?(?:#([^#]*+))?$";

static NSMutableDictionary<NSNumber *, NSString *> *partsOf(NSURLComponents *components) {
    static char key;
    if (!objc_getAssociatedObject(components, &key))
        objc_setAssociatedObject(components, &key, [NSMutableDictionary dictionaryWithObject:@"" forKey:@(Path)], OBJC_ASSOCIATION_RETAIN);
    return objc_getAssociatedObject(components, &key);
}

static NSTextCheckingResult *parse(NSString *text) {
    static NSRegularExpression *whole, *illegal;
    static dispatch_once_t once;
    dispatch_once(&once, ^{
        whole = [[NSRegularExpression alloc] initWithPattern:syntax options:0 error:NULL];
        illegal = [[NSRegularExpression alloc] initWithPattern:@"[^!-~]|[\"<>\\\\^`{|}]|%(?![0-9a-fA-F]{2})" options:0 error:NULL];
    });
    NSRange all = {0, text.length};
    return !text || [illegal firstMatchInString:text options:0 range:all] ? nil : [whole firstMatchInString:text options:0 range:all];
}

static NSRange rangeOf(NSURLComponents *components, Part part) {
    NSTextCheckingResult *match = parse(components.string);
    return match ? [match rangeAtIndex:part + 1] : NSMakeRange(NSNotFound, 0);
}

static NSArray<NSURLQueryItem *> *mapItems(NSArray<NSURLQueryItem *> *items, NSString *(^change)(NSString *)) {
    NSMutableArray *changed = items ? [NSMutableArray array] : nil;
    for (NSURLQueryItem *item in items)
        [changed addObject:[NSURLQueryItem queryItemWithName:change(item.name) value:change(item.value)]];
    return changed;
}

#define PART(Name, name)                                                                                             \
    -(NSString *)percentEncoded##Name { return partsOf(self)[@(Name)]; }                                             \
    -(void)setPercentEncoded##Name:(NSString *)text {                                                                \
        partsOf(self)[@(Name)] = [[text copy] autorelease] ?: Name == Path ? @"" : nil;                              \
    }                                                                                                                \
    -(NSString *)name { return self.percentEncoded##Name.stringByRemovingPercentEncoding; }                          \
    -(void)set##Name:(NSString *)text {                                                                              \
        self.percentEncoded##Name =                                                                                  \
            [text stringByAddingPercentEncodingWithAllowedCharacters:NSCharacterSet.URL##Name##AllowedCharacterSet]; \
    }                                                                                                                \
    -(NSRange)rangeOf##Name { return rangeOf(self, Name); }

@implementation NSURLComponents (OXEncodedParts)

PART(User, user)
PART(Password, password)
PART(Host, host)
PART(Path, path)
PART(Query, query)
PART(Fragment, fragment)

- (NSString *)scheme { return partsOf(self)[@(Scheme)]; }
- (void)setScheme:(NSString *)scheme { partsOf(self)[@(Scheme)] = [[scheme copy] autorelease]; }
- (NSRange)rangeOfScheme { return rangeOf(self, Scheme); }
- (NSNumber *)port { return partsOf(self)[@(Port)].length ? @(partsOf(self)[@(Port)].integerValue) : nil; }
- (void)setPort:(NSNumber *)port { partsOf(self)[@(Port)] = port.stringValue; }
- (NSRange)rangeOfPort { return rangeOf(self, Port); }

- (instancetype)initWithString:(NSString *)text {
    if (!parse(text)) {
        [self release];
        return nil;
    }
    [self = [self init] setString:text];
    return self;
}

- (instancetype)initWithURL:(NSURL *)url resolvingAgainstBaseURL:(BOOL)resolves {
    return [self initWithString:resolves ? url.absoluteString : url.relativeString];
}

- (void)setString:(NSString *)text {
    NSTextCheckingResult *match = parse(text);
    for (Part part = 0; match && part < partCount; part++) {
        NSRange range = [match rangeAtIndex:part + 1];
        partsOf(self)[@(part)] = range.location == NSNotFound ? nil : [text substringWithRange:range];
    }
}

- (NSString *)string {
    NSDictionary<NSNumber *, NSString *> *parts = partsOf(self);
    BOOL hasUser = parts[@(User)] || parts[@(Password)], hasAuthority = hasUser || parts[@(Host)] || parts[@(Port)];
    NSString *path = parts[@(Path)];
    if (hasAuthority ? path.length && ![path hasPrefix:@"/"] : [path hasPrefix:@"//"])
        return nil;
    NSString *before[partCount] = {[Password] = @":", [Port] = @":", [Query] = @"?", [Fragment] = @"#"};
    NSMutableString *text = [NSMutableString string];
    for (Part part = 0; part < partCount; part++) {
        [text appendString:part == User && hasAuthority ? @"//" : part == Host && hasUser ? @"@" : @""];
        if (parts[@(part)])
            [text appendFormat:@"%@%@%@", before[part] ?: @"", parts[@(part)], part == Scheme ? @":" : @""];
    }
    return [[text copy] autorelease];
}

- (NSURL *)URL { return [self URLRelativeToURL:nil]; }
- (void)setURL:(NSURL *)url { self.string = url.relativeString; }

- (NSURL *)URLRelativeToURL:(NSURL *)base {
    NSString *text = self.string;
    return text ? [NSURL URLWithString:text relativeToURL:base] : nil;
}

- (NSArray *)percentEncodedQueryItems {
    NSString *query = self.percentEncodedQuery;
    NSMutableArray *items = query ? [NSMutableArray array] : nil;
    for (NSString *item in query.length ? [query componentsSeparatedByString:@"&"] : nil) {
        NSUInteger equals = [item rangeOfString:@"="].location;
        [items addObject:[NSURLQueryItem queryItemWithName:[item substringToIndex:MIN(equals, item.length)]
                                                     value:equals == NSNotFound ? nil : [item substringFromIndex:equals + 1]]];
    }
    return items;
}

- (void)setPercentEncodedQueryItems:(NSArray *)items {
    NSMutableArray *pairs = items ? [NSMutableArray array] : nil;
    for (NSURLQueryItem *item in items)
        [pairs addObject:item.value ? [NSString stringWithFormat:@"%@=%@", item.name, item.value] : item.name];
    self.percentEncodedQuery = [pairs componentsJoinedByString:@"&"];
}

- (NSArray *)queryItems {
    return mapItems(self.percentEncodedQueryItems, ^(NSString *text) { return text.stringByRemovingPercentEncoding; });
}

- (void)setQueryItems:(NSArray *)items {
    NSMutableCharacterSet *allowed = [[NSCharacterSet.URLQueryAllowedCharacterSet mutableCopy] autorelease];
    [allowed removeCharactersInString:@"&="];
    self.percentEncodedQueryItems =
        mapItems(items, ^(NSString *text) { return [text stringByAddingPercentEncodingWithAllowedCharacters:allowed]; });
}

- (id)copyWithZone:(NSZone *)zone {
    NSURLComponents *copy = [[self.class allocWithZone:zone] init];
    [partsOf(copy) setDictionary:partsOf(self)];
    return copy;
}

- (BOOL)isEqual:(id)other { return [other isKindOfClass:NSURLComponents.class] && [partsOf(self) isEqual:partsOf(other)]; }
- (NSUInteger)hash { return self.percentEncodedPath.hash; }

@end

#endif
