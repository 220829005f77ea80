/* An overlay may hold only categories, which --as-needed would drop. So each defines this symbol,
   and whatever links the framework gets an object that refers to it. */
#ifdef REFER
extern const char OXOBJC_ANCHOR;
__attribute__((used, retain)) static const char *const reference = &OXOBJC_ANCHOR;
#else
const char OXOBJC_ANCHOR = 0;
#endif
