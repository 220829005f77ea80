// Base starts by opening a converter for each of its 60 encodings, to see whether it can transliterate.
// That loads as many libraries, and takes nearly half of a launch. All of glibc's converters can.
#pragma once

#include <iconv.h>

#ifdef __GLIBC__
#define OX_IS_PROBING (__builtin_strcmp(__func__, "GSSetupEncodingTable") == 0)
#define iconv_open(to, from) (OX_IS_PROBING ? (iconv_t)0 : iconv_open(to, from))
#define iconv_close(converter) (OX_IS_PROBING ? 0 : iconv_close(converter))
#endif
