/* Base's factories give `id` here. A category cannot outrank them, so they are renamed out of its way. */
#ifndef OXOBJC_ABI_APPLE
#  include_next <Foundation/NSData.h>
#elif !defined(OXOBJC_NSDATA_H)
#  define OXOBJC_NSDATA_H
#  pragma GCC system_header
#  import <Foundation/NSObject.h>
#  import <Foundation/NSRange.h>
#  import <Foundation/NSSerialization.h>

#  define data OXUnused_data
#  define dataWithBytes OXUnused_dataWithBytes
#  define dataWithBytesNoCopy OXUnused_dataWithBytesNoCopy
#  define dataWithCapacity OXUnused_dataWithCapacity
#  define dataWithContentsOfFile OXUnused_dataWithContentsOfFile
#  define dataWithContentsOfURL OXUnused_dataWithContentsOfURL
#  define dataWithData OXUnused_dataWithData
#  define dataWithLength OXUnused_dataWithLength
#  include_next <Foundation/NSData.h>
#  undef data
#  undef dataWithBytes
#  undef dataWithBytesNoCopy
#  undef dataWithCapacity
#  undef dataWithContentsOfFile
#  undef dataWithContentsOfURL
#  undef dataWithData
#  undef dataWithLength

@interface NSData (OXFactories)
+ (instancetype)data;
+ (instancetype)dataWithBytes:(const void *)bytes length:(NSUInteger)length;
+ (instancetype)dataWithBytesNoCopy:(void *)bytes length:(NSUInteger)length;
+ (instancetype)dataWithBytesNoCopy:(void *)bytes length:(NSUInteger)length freeWhenDone:(BOOL)frees;
+ (instancetype)dataWithContentsOfFile:(NSString *)path;
+ (instancetype)dataWithContentsOfURL:(NSURL *)url;
+ (instancetype)dataWithData:(NSData *)data;
@end

@interface NSMutableData (OXFactories)
+ (instancetype)dataWithCapacity:(NSUInteger)capacity;
+ (instancetype)dataWithLength:(NSUInteger)length;
@end

#endif
