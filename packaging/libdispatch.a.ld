/* What -ldispatch links. The runtime supplies blocks, so plain C needs nothing else.
   It is not named libdispatch.so, the soname of the upstream library, which the loader would find here. */
INPUT(liboxobjc-dispatch.so.0 AS_NEEDED(liboxobjc.so.0))
