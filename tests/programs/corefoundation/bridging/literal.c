#include <CoreFoundation/CFString.h>

const CFStringRef literal_from_c = CFSTR("two parts");
