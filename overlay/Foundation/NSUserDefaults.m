// Suites, and URLs as values.
#ifdef OXOBJC_ABI_APPLE
#include "../support.h"

// A suite is a persistent domain of the standard defaults, so that all who name it see the same.
OX_HIDDEN
@interface OXSuiteDefaults : NSUserDefaults
@property(copy) NSString *suite;
@end

#define STANDARD NSUserDefaults.standardUserDefaults

@implementation OXSuiteDefaults

- (void)dealloc {
    [_suite release];
    [super dealloc];
}

- (NSArray<NSDictionary *> *)domainsFromLast {
    return @[
        [STANDARD volatileDomainForName:NSRegistrationDomain] ?: @{},
        [STANDARD persistentDomainForName:NSGlobalDomain] ?: @{},
        [STANDARD persistentDomainForName:_suite] ?: @{},
    ];
}

- (id)objectForKey:(NSString *)key {
    id value = nil;
    for (NSDictionary *domain in self.domainsFromLast)
        value = domain[key] ?: value;
    return value;
}

- (NSDictionary *)dictionaryRepresentation {
    NSMutableDictionary *all = [NSMutableDictionary dictionary];
    for (NSDictionary *domain in self.domainsFromLast)
        [all addEntriesFromDictionary:domain];
    return all;
}

- (void)setObject:(id)value forKey:(NSString *)key {
    if (value && ![NSPropertyListSerialization propertyList:value isValidForFormat:NSPropertyListBinaryFormat_v1_0])
        [NSException raise:NSInvalidArgumentException format:@"the value for %@ is not a property list", key];
    [self willChangeValueForKey:key];
    @synchronized(OXSuiteDefaults.class) {
        NSMutableDictionary *domain = [NSMutableDictionary dictionaryWithDictionary:self.domainsFromLast.lastObject];
        domain[key] = [[value copy] autorelease];
        [STANDARD setPersistentDomain:domain forName:_suite];
    }
    [self didChangeValueForKey:key];
    [NSNotificationCenter.defaultCenter postNotificationName:NSUserDefaultsDidChangeNotification object:self];
}

- (void)removeObjectForKey:(NSString *)key { [self setObject:nil forKey:key]; }
- (void)registerDefaults:(NSDictionary *)values { [STANDARD registerDefaults:values]; }
- (BOOL)synchronize { return [STANDARD synchronize]; }
- (NSDictionary *)persistentDomainForName:(NSString *)name { return [STANDARD persistentDomainForName:name]; }
- (void)setPersistentDomain:(NSDictionary *)domain forName:(NSString *)name { [STANDARD setPersistentDomain:domain forName:name]; }
- (void)removePersistentDomainForName:(NSString *)name { [STANDARD removePersistentDomainForName:name]; }

@end

@implementation NSUserDefaults (OXAdditions)

- (instancetype)initWithSuiteName:(NSString *)name {
    [self release];
    if (!name)
        return [STANDARD retain];
    if ([name isEqual:NSGlobalDomain])
        return nil;
    OXSuiteDefaults *defaults = [[OXSuiteDefaults alloc] init];
    defaults.suite = name;
    return defaults;
}

- (void)setURL:(NSURL *)url forKey:(NSString *)key {
    id archive = url && !url.isFileURL ? [NSKeyedArchiver archivedDataWithRootObject:url] : nil;
    [self setObject:archive ?: url.path forKey:key];
}

- (NSURL *)URLForKey:(NSString *)key {
    id value = [self objectForKey:key];
    if ([value isKindOfClass:NSString.class])
        return [NSURL fileURLWithPath:[value stringByExpandingTildeInPath]];
    return [value isKindOfClass:NSData.class] ? [NSKeyedUnarchiver unarchivedObjectOfClass:NSURL.class fromData:value error:NULL] : nil;
}

@end

#endif
