// A URL's components keep what was written.
//! needs: apple-foundation arc
#include "test.h"

static void roundTrips(void) {
    for (NSString *text in @[ @"App://u%40:p@[::1]:80/a%2Fb/?x=%26&y&=#f%20", @"mailto:a@b.example", @"app:/", @"//host", @"a/b?", @"" ]) {
        NSURLComponents *components = [NSURLComponents componentsWithString:text];
        CHECK_STRING([[components copy] string].UTF8String, text.UTF8String);
        CHECK([[components copy] isEqual:components]);
    }
    for (NSString *text in @[ @"a b", @"%zz", @"//host:port", @"é" ])
        CHECK(![NSURLComponents componentsWithString:text]);
}

static void parts(void) {
    NSURLComponents *url = [NSURLComponents componentsWithString:@"App://u%40@host:80/a%2Fb/?x=%26&y#f%20"];
    CHECK([url.scheme isEqual:@"App"] && [url.user isEqual:@"u@"] && !url.password && [url.port isEqual:@80]);
    CHECK([url.path isEqual:@"/a/b/"] && [url.percentEncodedPath isEqual:@"/a%2Fb/"] && [url.fragment isEqual:@"f "]);
    CHECK(url.queryItems.count == 2 && [url.queryItems[0].value isEqual:@"&"] && !url.queryItems[1].value);
    CHECK(NSEqualRanges(url.rangeOfHost, NSMakeRange(11, 4)) && url.rangeOfPassword.location == NSNotFound);
    CHECK([url.URL.scheme isEqual:@"App"]);

    url = [NSURLComponents new];
    url.path = @"a b";
    url.queryItems = @[ [NSURLQueryItem queryItemWithName:@"q" value:@"1&2=é"] ];
    NSURL *base = [NSURL URLWithString:@"app://host/folder/"];
    CHECK_STRING([url URLRelativeToURL:base].absoluteString.UTF8String, "app://host/folder/a%20b?q=1%262%3D%C3%A9");
    url.host = @"host";
    CHECK(!url.URL);
}

static void bareHosts(void) {
    NSURL *url = [NSURL URLWithString:@"app://host:80?to=a@b/c#end"];
    CHECK([url.host isEqual:@"host"] && [url.query isEqual:@"to=a@b/c"] && [url.fragment isEqual:@"end"] && !url.path.length);
    CHECK([url.absoluteString isEqual:@"app://host:80?to=a@b/c#end"] && [url.relativeString isEqual:url.absoluteString]);
    CHECK([[NSURL URLWithString:@"App://host/a?#"].absoluteString isEqual:@"App://host/a?#"]);
    CHECK([[NSURL URLWithString:@"//other#end" relativeToURL:url].absoluteString isEqual:@"app://other#end"]);
}

int main(void) {
    @autoreleasepool {
        roundTrips(), parts(), bareHosts();
    }
}
