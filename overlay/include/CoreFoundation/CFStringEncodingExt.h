/* The other encodings that strings can be converted to and from. */
#ifndef OXOBJC_ABI_APPLE
#  include_next <CoreFoundation/CFStringEncodingExt.h>
#elif !defined(OXOBJC_CFSTRINGENCODINGEXT_H)
#define OXOBJC_CFSTRINGENCODINGEXT_H

#include <CoreFoundation/CFBase.h>

typedef CF_ENUM(CFIndex, CFStringEncodings) {
    kCFStringEncodingISOLatin2 = 0x0202,
    kCFStringEncodingISOLatinCyrillic = 0x0205,
    kCFStringEncodingISOLatinGreek = 0x0207,
    kCFStringEncodingISOLatinHebrew = 0x0208,
    kCFStringEncodingISOLatin5 = 0x0209,
    kCFStringEncodingISOLatin9 = 0x020F,
    kCFStringEncodingDOSJapanese = 0x0420,
    kCFStringEncodingWindowsLatin2 = 0x0501,
    kCFStringEncodingWindowsCyrillic = 0x0502,
    kCFStringEncodingWindowsGreek = 0x0503,
    kCFStringEncodingWindowsLatin5 = 0x0504,
    kCFStringEncodingGB_18030_2000 = 0x0632,
    kCFStringEncodingISO_2022_JP = 0x0820,
    kCFStringEncodingISO_2022_KR = 0x0840,
    kCFStringEncodingEUC_JP = 0x0920,
    kCFStringEncodingEUC_CN = 0x0930,
    kCFStringEncodingEUC_KR = 0x0940,
    kCFStringEncodingShiftJIS = 0x0A01,
    kCFStringEncodingKOI8_R = 0x0A02,
    kCFStringEncodingBig5 = 0x0A03
};

#endif
