//! needs: blocks
void *block(void) { return ^{}; }
