#include <libkern/OSAtomic.h>
