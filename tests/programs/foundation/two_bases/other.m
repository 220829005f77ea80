//! abi: foundation
#import <Foundation/Foundation.h>

id other_string(void) {
    return [NSString string];
}
