/* A module needs a header in its own folder. */
#import <AppKit/AppKit.h>
#include_next <Cocoa/Cocoa.h>
