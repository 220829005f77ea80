// A locale's values as properties.
//! flags: -fobjc-arc
#ifdef OXOBJC_ABI_APPLE
#import <Foundation/Foundation.h>

@implementation NSLocale (OXAdditions)

- (BOOL)usesMetricSystem { return [[self objectForKey:NSLocaleUsesMetricSystem] boolValue]; }
- (NSString *)decimalSeparator { return [self objectForKey:NSLocaleDecimalSeparator]; }
- (NSString *)groupingSeparator { return [self objectForKey:NSLocaleGroupingSeparator]; }
- (NSString *)currencySymbol { return [self objectForKey:NSLocaleCurrencySymbol]; }
- (NSString *)currencyCode { return [self objectForKey:NSLocaleCurrencyCode]; }

- (NSString *)localizedStringForLocaleIdentifier:(NSString *)identifier {
    return [self displayNameForKey:NSLocaleIdentifier value:identifier];
}

- (NSString *)localizedStringForLanguageCode:(NSString *)code {
    return [self displayNameForKey:NSLocaleLanguageCode value:code];
}

// Base hands the value to ICU, which wants a locale's identifier.
- (NSString *)localizedStringForCountryCode:(NSString *)code {
    return [self displayNameForKey:NSLocaleCountryCode value:[@"_" stringByAppendingString:code]];
}

@end

#endif
