/* What a Mac's C library has and glibc lacks. No command line for a Mac names these, so every link
   is offered them, and takes those that it uses. */
INPUT(AS_NEEDED(liboxobjc-darwin.so.0 liboxobjc-dispatch.so.0 -lm))
