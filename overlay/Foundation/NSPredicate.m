// Base only retains a predicate's block.
#include "../support.h"

OX_WRAP("NSPredicate", "+predicateWithBlock:", id, makePredicate, id block) {
    return makePredicateOriginal(self, _cmd, [[block copy] autorelease]);
}
