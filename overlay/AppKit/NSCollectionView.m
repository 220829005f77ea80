// GUI drops a batch's blocks without calling them.
#include "../support.h"

#import <AppKit/NSCollectionView.h>

OX_WRAP("NSCollectionView", "-performBatchUpdates:completionHandler:", void, performUpdates,
        void (^updates)(void), void (^completion)(BOOL)) {
    if (updates)
        updates();
    [self reloadData];
    if (completion)
        completion(YES);
}
