/* What Base lacks for requests. <Foundation/Foundation.h> includes this. */

/* A request keeps these hints. Linux has no use for them. */
@interface NSURLRequest (OXHints)
@property(readonly) BOOL allowsCellularAccess, HTTPShouldUsePipelining;
@property(readonly) NSURLRequestNetworkServiceType networkServiceType;
@end

@interface NSMutableURLRequest (OXHints)
@property BOOL allowsCellularAccess, HTTPShouldUsePipelining;
@property NSURLRequestNetworkServiceType networkServiceType;
@end

@interface NSURLProtocol (OXAdditions)
+ (void)removePropertyForKey:(NSString *)key inRequest:(NSMutableURLRequest *)request;
@end
