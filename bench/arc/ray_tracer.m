// Renders mirrored spheres over a floor, with an object for every vector.
#include "kit.h"
#include <math.h>

@interface Vector : Root
@property(nonatomic, readonly) double x, y, z;
@end

@implementation Vector
+ (instancetype)x:(double)x y:(double)y z:(double)z { return [[self alloc] initWithX:x y:y z:z]; }

- (instancetype)initWithX:(double)x y:(double)y z:(double)z {
    if ((self = [super init])) {
        _x = x;
        _y = y;
        _z = z;
    }
    return self;
}

- (Vector *)plus:(Vector *)other { return [Vector x:_x + other.x y:_y + other.y z:_z + other.z]; }
- (Vector *)minus:(Vector *)other { return [Vector x:_x - other.x y:_y - other.y z:_z - other.z]; }
- (Vector *)times:(double)factor { return [Vector x:_x * factor y:_y * factor z:_z * factor]; }
- (double)dot:(Vector *)other { return _x * other.x + _y * other.y + _z * other.z; }
- (Vector *)unit { return [self times:1 / sqrt([self dot:self])]; }
@end

@interface Ray : Root
@property(nonatomic, strong) Vector *origin, *direction;
@end

@implementation Ray
+ (instancetype)from:(Vector *)origin along:(Vector *)direction {
    Ray *ray = [self new];
    ray.origin = origin;
    ray.direction = direction.unit;
    return ray;
}

- (Vector *)pointAt:(double)distance { return [self.origin plus:[self.direction times:distance]]; }
@end

@protocol Shape
@property(nonatomic, readonly) Vector *color;
// Negative if the ray misses.
- (double)distanceAlong:(Ray *)ray;
- (Vector *)normalAt:(Vector *)point;
@end

@interface Sphere : Root <Shape>
@property(nonatomic, strong) Vector *center, *color;
@property(nonatomic) double radius;
@end

@implementation Sphere
- (double)distanceAlong:(Ray *)ray {
    Vector *offset = [self.center minus:ray.origin];
    double middle = [offset dot:ray.direction];
    double square = middle * middle - [offset dot:offset] + self.radius * self.radius;
    return square < 0 ? -1 : middle - sqrt(square);
}

- (Vector *)normalAt:(Vector *)point { return [point minus:self.center].unit; }
@end

@interface Floor : Root <Shape>
@end

@implementation Floor
- (Vector *)color { return [Vector x:0.5 y:0.5 z:0.5]; }
- (double)distanceAlong:(Ray *)ray { return ray.direction.y < 0 ? -ray.origin.y / ray.direction.y : -1; }
- (Vector *)normalAt:(Vector *)point { return [Vector x:0 y:1 z:0]; }
@end

@interface Scene : Root
@property(nonatomic, strong) List<id<Shape>> *shapes;
@property(nonatomic, strong) Vector *lamp;
@end

@implementation Scene
- (id<Shape>)shapeHitBy:(Ray *)ray {
    id<Shape> nearest = nil;
    double least = INFINITY;
    for (id<Shape> shape in self.shapes) {
        double distance = [shape distanceAlong:ray];
        if (distance > 1e-6 && distance < least) {
            least = distance;
            nearest = shape;
        }
    }
    return nearest;
}

- (Vector *)colorAlong:(Ray *)ray bounces:(int)bounces {
    id<Shape> shape = [self shapeHitBy:ray];
    if (!shape)
        return [Vector x:0.1 y:0.2 z:0.4];
    Vector *point = [ray pointAt:[shape distanceAlong:ray]], *normal = [shape normalAt:point];
    Ray *toLamp = [Ray from:point along:[self.lamp minus:point]];
    Vector *color = [shape.color times:[self shapeHitBy:toLamp] ? 0.1 : fabs([normal dot:toLamp.direction])];
    if (bounces == 0)
        return color;
    Vector *mirrored = [ray.direction minus:[normal times:2 * [ray.direction dot:normal]]];
    return [color plus:[[self colorAlong:[Ray from:point along:mirrored] bounces:bounces - 1] times:0.4]];
}
@end

void rayTracer(void) {
    enum { SIZE = 80 };
    Scene *scene = [Scene new];
    scene.lamp = [Vector x:0 y:9 z:0];
    scene.shapes = [List list];
    [scene.shapes addObject:[Floor new]];
    for (int i = -2; i <= 2; i++) {
        Sphere *sphere = [Sphere new];
        sphere.center = [Vector x:2.1 * i y:1 z:6 + abs(i)];
        sphere.color = [Vector x:1 y:0.3 * abs(i) z:0.2];
        sphere.radius = 1;
        [scene.shapes addObject:sphere];
    }
    // The scene is symmetric, so the halves of the picture must be too.
    double red[2] = {0, 0};
    Vector *eye = [Vector x:0 y:2 z:0];
    for (int row = 0; row < SIZE; row++)
        @autoreleasepool {
            for (int column = 0; column < SIZE; column++) {
                Vector *direction = [Vector x:(column + 0.5) / SIZE - 0.5 y:0.3 - (double)row / SIZE z:1];
                red[column < SIZE / 2] += [scene colorAlong:[Ray from:eye along:direction] bounces:2].x;
            }
        }
    CHECK(red[0] > 0.2 * SIZE * SIZE / 2 && fabs(red[0] - red[1]) < 1e-6);
}
