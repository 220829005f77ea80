/* Points, sizes and rectangles. A rectangle's width and height may be negative. */
#ifndef OXOBJC_CG_GEOMETRY_H
#define OXOBJC_CG_GEOMETRY_H
#pragma GCC system_header

#include <CoreGraphics/CGBase.h>

static const CGPoint CGPointZero = {0, 0};
static const CGSize CGSizeZero = {0, 0};
static const CGRect CGRectZero = {{0, 0}, {0, 0}};
/** The rectangle that is nowhere: the intersection of two that do not meet. */
static const CGRect CGRectNull = {{__builtin_inf(), __builtin_inf()}, {0, 0}};
static const CGRect CGRectInfinite = {{-__DBL_MAX__ / 2, -__DBL_MAX__ / 2}, {__DBL_MAX__, __DBL_MAX__}};

CG_INLINE CGPoint CGPointMake(CGFloat x, CGFloat y) { return (CGPoint){x, y}; }
CG_INLINE CGSize CGSizeMake(CGFloat width, CGFloat height) { return (CGSize){width, height}; }
CG_INLINE CGVector CGVectorMake(CGFloat dx, CGFloat dy) { return (CGVector){dx, dy}; }
CG_INLINE CGRect CGRectMake(CGFloat x, CGFloat y, CGFloat width, CGFloat height) {
    return (CGRect){{x, y}, {width, height}};
}

CG_INLINE CGFloat CGRectGetWidth(CGRect rect) { return __builtin_fabs(rect.size.width); }
CG_INLINE CGFloat CGRectGetHeight(CGRect rect) { return __builtin_fabs(rect.size.height); }
CG_INLINE CGFloat CGRectGetMinX(CGRect rect) { return rect.origin.x + (rect.size.width < 0 ? rect.size.width : 0); }
CG_INLINE CGFloat CGRectGetMinY(CGRect rect) { return rect.origin.y + (rect.size.height < 0 ? rect.size.height : 0); }
CG_INLINE CGFloat CGRectGetMidX(CGRect rect) { return rect.origin.x + rect.size.width / 2; }
CG_INLINE CGFloat CGRectGetMidY(CGRect rect) { return rect.origin.y + rect.size.height / 2; }
CG_INLINE CGFloat CGRectGetMaxX(CGRect rect) { return rect.origin.x + (rect.size.width < 0 ? 0 : rect.size.width); }
CG_INLINE CGFloat CGRectGetMaxY(CGRect rect) { return rect.origin.y + (rect.size.height < 0 ? 0 : rect.size.height); }

CG_INLINE bool CGRectIsNull(CGRect rect) {
    return rect.origin.x == __builtin_inf() || rect.origin.y == __builtin_inf();
}
CG_INLINE bool CGRectIsEmpty(CGRect rect) {
    return CGRectIsNull(rect) || rect.size.width == 0 || rect.size.height == 0;
}

/** The same rectangle with no negative side. */
CG_INLINE CGRect CGRectStandardize(CGRect rect) {
    if (CGRectIsNull(rect)) return CGRectNull;
    return CGRectMake(CGRectGetMinX(rect), CGRectGetMinY(rect), CGRectGetWidth(rect), CGRectGetHeight(rect));
}

CG_INLINE bool CGPointEqualToPoint(CGPoint a, CGPoint b) { return a.x == b.x && a.y == b.y; }
CG_INLINE bool CGSizeEqualToSize(CGSize a, CGSize b) { return a.width == b.width && a.height == b.height; }
CG_INLINE bool CGRectEqualToRect(CGRect a, CGRect b) {
    a = CGRectStandardize(a), b = CGRectStandardize(b);
    return CGPointEqualToPoint(a.origin, b.origin) && CGSizeEqualToSize(a.size, b.size);
}
CG_INLINE bool CGRectIsInfinite(CGRect rect) { return CGRectEqualToRect(rect, CGRectInfinite); }

CG_INLINE CGRect OXRectWithEdges(CGFloat minX, CGFloat minY, CGFloat maxX, CGFloat maxY) {
    return maxX < minX || maxY < minY ? CGRectNull : CGRectMake(minX, minY, maxX - minX, maxY - minY);
}

CG_INLINE CGRect CGRectOffset(CGRect rect, CGFloat dx, CGFloat dy) {
    rect = CGRectStandardize(rect);
    return CGRectMake(rect.origin.x + dx, rect.origin.y + dy, rect.size.width, rect.size.height);
}

CG_INLINE CGRect CGRectInset(CGRect rect, CGFloat dx, CGFloat dy) {
    rect = CGRectOffset(rect, dx, dy);
    rect.size.width -= 2 * dx, rect.size.height -= 2 * dy;
    return CGRectIsNull(rect) || rect.size.width < 0 || rect.size.height < 0 ? CGRectNull : rect;
}

/** The smallest rectangle around `rect` whose edges are whole numbers. */
CG_INLINE CGRect CGRectIntegral(CGRect rect) {
    if (CGRectIsNull(rect)) return CGRectNull;
    return OXRectWithEdges(__builtin_floor(CGRectGetMinX(rect)), __builtin_floor(CGRectGetMinY(rect)),
                           __builtin_ceil(CGRectGetMaxX(rect)), __builtin_ceil(CGRectGetMaxY(rect)));
}

CG_INLINE CGRect CGRectUnion(CGRect a, CGRect b) {
    if (CGRectIsNull(a) || CGRectIsNull(b)) return CGRectIsNull(a) ? b : a;
    return OXRectWithEdges(
        __builtin_fmin(CGRectGetMinX(a), CGRectGetMinX(b)), __builtin_fmin(CGRectGetMinY(a), CGRectGetMinY(b)),
        __builtin_fmax(CGRectGetMaxX(a), CGRectGetMaxX(b)), __builtin_fmax(CGRectGetMaxY(a), CGRectGetMaxY(b)));
}

CG_INLINE CGRect CGRectIntersection(CGRect a, CGRect b) {
    if (CGRectIsNull(a) || CGRectIsNull(b)) return CGRectNull;
    return OXRectWithEdges(
        __builtin_fmax(CGRectGetMinX(a), CGRectGetMinX(b)), __builtin_fmax(CGRectGetMinY(a), CGRectGetMinY(b)),
        __builtin_fmin(CGRectGetMaxX(a), CGRectGetMaxX(b)), __builtin_fmin(CGRectGetMaxY(a), CGRectGetMaxY(b)));
}

/** A rectangle has its two lesser edges, and not the other two. */
CG_INLINE bool CGRectContainsPoint(CGRect rect, CGPoint point) {
    return point.x >= CGRectGetMinX(rect) && point.x < CGRectGetMaxX(rect) &&
           point.y >= CGRectGetMinY(rect) && point.y < CGRectGetMaxY(rect);
}

CG_INLINE bool CGRectContainsRect(CGRect outer, CGRect inner) {
    return CGRectIsNull(inner) ||
           (CGRectGetMinX(inner) >= CGRectGetMinX(outer) && CGRectGetMaxX(inner) <= CGRectGetMaxX(outer) &&
            CGRectGetMinY(inner) >= CGRectGetMinY(outer) && CGRectGetMaxY(inner) <= CGRectGetMaxY(outer));
}

/** Two that only share an edge do not intersect. */
CG_INLINE bool CGRectIntersectsRect(CGRect a, CGRect b) {
    return CGRectGetMinX(a) < CGRectGetMaxX(b) && CGRectGetMinX(b) < CGRectGetMaxX(a) &&
           CGRectGetMinY(a) < CGRectGetMaxY(b) && CGRectGetMinY(b) < CGRectGetMaxY(a);
}

/** Cuts a slice as thick as `amount` from one edge. */
CG_INLINE void CGRectDivide(CGRect rect, CGRect *slice, CGRect *remainder, CGFloat amount, CGRectEdge edge) {
    bool across = edge == CGRectMinXEdge || edge == CGRectMaxXEdge;
    bool lesser = edge == CGRectMinXEdge || edge == CGRectMinYEdge;
    CGRect low = CGRectStandardize(rect), high = low;
    CGFloat whole = across ? low.size.width : low.size.height;
    amount = __builtin_fmax(0, __builtin_fmin(amount, whole));
    CGFloat cut = lesser ? amount : whole - amount;
    if (across) {
        low.size.width = cut, high.origin.x += cut, high.size.width -= cut;
    } else {
        low.size.height = cut, high.origin.y += cut, high.size.height -= cut;
    }
    *slice = lesser ? low : high;
    *remainder = lesser ? high : low;
}

#endif
