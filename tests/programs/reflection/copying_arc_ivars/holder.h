#include "test.h"

@interface Grown : Root {
    char first;
}
@end

@interface Holder : Grown
@property (nonatomic, strong) id strong;
@property (nonatomic, assign) id weak;
@end
