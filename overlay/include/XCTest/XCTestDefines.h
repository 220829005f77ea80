// What XCTest's headers share.
#import <Foundation/Foundation.h>

#ifdef __cplusplus
#define XCT_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define XCT_EXPORT extern __attribute__((visibility("default")))
#endif

#define XCT_NOESCAPE __attribute__((noescape))
#define XCT_WARN_UNUSED __attribute__((warn_unused_result))
