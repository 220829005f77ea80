/* What `@import CommonCrypto;` brings. */
#include <CommonCrypto/CommonCrypto.h>
