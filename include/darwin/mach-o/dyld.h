/* The list of loaded images, of which the program is the first. They are ELF, and have no Mach header. */
#ifndef OXOBJC_MACH_O_DYLD_H
#define OXOBJC_MACH_O_DYLD_H
#pragma GCC system_header

#include <stdint.h>
#include <sys/cdefs.h>

__BEGIN_DECLS

uint32_t _dyld_image_count(void);
const char *_dyld_get_image_name(uint32_t index);
/** How far the image is from the address that it was linked for. */
intptr_t _dyld_get_image_vmaddr_slide(uint32_t index);

/** Gives 0, or else -1 with the size that is needed. */
int _NSGetExecutablePath(char *buffer, uint32_t *size);

__END_DECLS

#endif
