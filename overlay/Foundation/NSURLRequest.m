// Base keeps only the first property that a protocol sets on a request, and lacks the request's hints.
#ifdef OXOBJC_ABI_APPLE
#include "../support.h"

// Copies share the dictionary, so it is replaced and never changed.
static char propertiesKey;

static NSDictionary *propertiesOf(id request) {
    return objc_getAssociatedObject(request, &propertiesKey) ?: @{};
}

static id givingProperties(id request, NSDictionary *properties) {
    objc_setAssociatedObject(request, &propertiesKey, properties.count ? properties : nil, OBJC_ASSOCIATION_COPY);
    return request;
}

OX_WRAP("NSURLRequest", "-copyWithZone:", id, copyRequest, NSZone *zone) {
    return givingProperties(copyRequestOriginal(self, _cmd, zone), propertiesOf(self));
}

OX_WRAP("NSURLRequest", "-mutableCopyWithZone:", id, mutableCopyRequest, NSZone *zone) {
    return givingProperties(mutableCopyRequestOriginal(self, _cmd, zone), propertiesOf(self));
}

OX_WRAP("NSURLRequest", "-isEqual:", BOOL, isEqual, id other) {
    return isEqualOriginal(self, _cmd, other) && [propertiesOf(self) isEqual:propertiesOf(other)];
}

@interface NSURLRequest (OXProperties)
- (id)_propertyForKey:(NSString *)key;
- (void)_setProperty:(id)value forKey:(NSString *)key;
@end

@implementation NSURLRequest (OXProperties)

- (id)_propertyForKey:(NSString *)key {
    return propertiesOf(self)[key];
}

- (void)_setProperty:(id)value forKey:(NSString *)key {
    NSMutableDictionary *properties = [NSMutableDictionary dictionaryWithDictionary:propertiesOf(self)];
    properties[key] = value;
    givingProperties(self, properties);
}

- (BOOL)allowsCellularAccess { return ![self _propertyForKey:@"OXAvoidsCellular"]; }
- (BOOL)HTTPShouldUsePipelining { return [self _propertyForKey:@"OXPipelines"] != nil; }
- (NSURLRequestNetworkServiceType)networkServiceType { return [[self _propertyForKey:@"OXService"] integerValue]; }

@end

@implementation NSMutableURLRequest (OXProperties)
- (void)setAllowsCellularAccess:(BOOL)allows { [self _setProperty:allows ? nil : @YES forKey:@"OXAvoidsCellular"]; }
- (void)setHTTPShouldUsePipelining:(BOOL)should { [self _setProperty:should ? @YES : nil forKey:@"OXPipelines"]; }
- (void)setNetworkServiceType:(NSURLRequestNetworkServiceType)type { [self _setProperty:type ? @(type) : nil forKey:@"OXService"]; }
@end

@implementation NSURLProtocol (OXProperties)
+ (void)removePropertyForKey:(NSString *)key inRequest:(NSMutableURLRequest *)request {
    [request _setProperty:nil forKey:key];
}
@end

#endif
