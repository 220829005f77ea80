// The header of strings brings NSNumber, as it does on a Mac.
//! needs: apple-foundation
#import <Foundation/NSString.h>

int main(void) {
    return @0 .intValue;
}
