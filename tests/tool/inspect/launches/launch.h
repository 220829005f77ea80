// Root classes, so that each image needs nothing of another ABI.
#define DECLARE(Name) __attribute__((objc_root_class)) @interface Name { Class isa; } @end
#define LOAD + (void)load {}
