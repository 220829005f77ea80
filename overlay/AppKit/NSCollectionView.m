// GUI drops a batch's blocks without calling them.
#include "../support.h"

OX_WRAP("NSCollectionView", "-performBatchUpdates:completionHandler:", void, performUpdates,
        void (^updates)(void), void (^completion)(BOOL)) {
    if (updates)
        updates();
    // Debian's GUI has neither method.
    [self performSelector:@selector(reloadData)];
    if (completion)
        completion(YES);
}
