// Code that was compiled against an ivar that the class does not have is stopped before it runs.
//! needs: foundation arc
//! signal: SIGABRT
#include <objc/objc.h>

__attribute__((objc_root_class))
@interface NSDate {
  @public
    Class isa;
    int imagined;
}
@end

int read_imagined(NSDate *date) {
    return date->imagined;
}

int main(void) {}
