//! abi: apple-foundation
#import <Foundation/Foundation.h>

id our_string(void) {
    return [NSString string];
}
