/* The runtime's own header would bring its NSObject, and Foundation declares one too. */
#import <Foundation/NSObject.h>

@interface Protocol : NSObject
@end
