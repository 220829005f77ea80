// Releasing a heap block once too often is a clear error.
//! needs: blocks
//! signal: SIGABRT
#include <Block.h>

int main(int argc, char **argv) {
    int (^block)(void) = Block_copy(^{ return argc; });
    Block_release(block);
    Block_release(block);
}
