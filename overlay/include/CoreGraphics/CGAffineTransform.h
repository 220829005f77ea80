/* Transforms of the plane: x' = a x + c y + tx, and y' = b x + d y + ty. */
#ifndef OXOBJC_CG_AFFINE_TRANSFORM_H
#define OXOBJC_CG_AFFINE_TRANSFORM_H
#pragma GCC system_header

#include <CoreGraphics/CGGeometry.h>

static const CGAffineTransform CGAffineTransformIdentity = {1, 0, 0, 1, 0, 0};

CG_INLINE CGAffineTransform CGAffineTransformMake(CGFloat a, CGFloat b, CGFloat c, CGFloat d, CGFloat tx, CGFloat ty) {
    return (CGAffineTransform){a, b, c, d, tx, ty};
}
CG_INLINE CGAffineTransform CGAffineTransformMakeTranslation(CGFloat tx, CGFloat ty) {
    return CGAffineTransformMake(1, 0, 0, 1, tx, ty);
}
CG_INLINE CGAffineTransform CGAffineTransformMakeScale(CGFloat sx, CGFloat sy) {
    return CGAffineTransformMake(sx, 0, 0, sy, 0, 0);
}
CG_INLINE CGAffineTransform CGAffineTransformMakeRotation(CGFloat radians) {
    CGFloat sine = __builtin_sin(radians), cosine = __builtin_cos(radians);
    return CGAffineTransformMake(cosine, sine, -sine, cosine, 0, 0);
}

CG_INLINE bool CGAffineTransformEqualToTransform(CGAffineTransform s, CGAffineTransform t) {
    return s.a == t.a && s.b == t.b && s.c == t.c && s.d == t.d && s.tx == t.tx && s.ty == t.ty;
}
CG_INLINE bool CGAffineTransformIsIdentity(CGAffineTransform t) {
    return CGAffineTransformEqualToTransform(t, CGAffineTransformIdentity);
}

/** `s` and then `t`. */
CG_INLINE CGAffineTransform CGAffineTransformConcat(CGAffineTransform s, CGAffineTransform t) {
    return CGAffineTransformMake(s.a * t.a + s.b * t.c, s.a * t.b + s.b * t.d,
                                 s.c * t.a + s.d * t.c, s.c * t.b + s.d * t.d,
                                 s.tx * t.a + s.ty * t.c + t.tx, s.tx * t.b + s.ty * t.d + t.ty);
}

/* Each of these three does its own step first, and then `t`. */
CG_INLINE CGAffineTransform CGAffineTransformTranslate(CGAffineTransform t, CGFloat tx, CGFloat ty) {
    return CGAffineTransformConcat(CGAffineTransformMakeTranslation(tx, ty), t);
}
CG_INLINE CGAffineTransform CGAffineTransformScale(CGAffineTransform t, CGFloat sx, CGFloat sy) {
    return CGAffineTransformConcat(CGAffineTransformMakeScale(sx, sy), t);
}
CG_INLINE CGAffineTransform CGAffineTransformRotate(CGAffineTransform t, CGFloat radians) {
    return CGAffineTransformConcat(CGAffineTransformMakeRotation(radians), t);
}

/** A transform that has no inverse is returned as it is. */
CG_INLINE CGAffineTransform CGAffineTransformInvert(CGAffineTransform t) {
    CGFloat area = t.a * t.d - t.b * t.c;
    if (area == 0) return t;
    return CGAffineTransformMake(t.d / area, -t.b / area, -t.c / area, t.a / area,
                                 (t.c * t.ty - t.d * t.tx) / area, (t.b * t.tx - t.a * t.ty) / area);
}

CG_INLINE CGPoint CGPointApplyAffineTransform(CGPoint point, CGAffineTransform t) {
    return CGPointMake(t.a * point.x + t.c * point.y + t.tx, t.b * point.x + t.d * point.y + t.ty);
}
CG_INLINE CGSize CGSizeApplyAffineTransform(CGSize size, CGAffineTransform t) {
    return CGSizeMake(t.a * size.width + t.c * size.height, t.b * size.width + t.d * size.height);
}

/** The smallest rectangle around the four corners' images. */
CG_INLINE CGRect CGRectApplyAffineTransform(CGRect rect, CGAffineTransform t) {
    if (CGRectIsNull(rect)) return CGRectNull;
    CGRect bounds = CGRectNull;
    for (int corner = 0; corner < 4; corner++) {
        CGPoint point = {rect.origin.x + (corner & 1) * rect.size.width, rect.origin.y + (corner >> 1) * rect.size.height};
        bounds = CGRectUnion(bounds, (CGRect){CGPointApplyAffineTransform(point, t), CGSizeZero});
    }
    return bounds;
}

#endif
