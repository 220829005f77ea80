// CoreGraphics' rectangles and transforms.
//! needs: foundation|apple-foundation
#include "test.h"

static bool is(CGRect rect, CGFloat x, CGFloat y, CGFloat width, CGFloat height) {
    return NSEqualRects(rect, NSMakeRect(x, y, width, height));
}

static void rectangles(void) {
    CGRect flipped = CGRectMake(10, 20, -4, -6), square = CGRectMake(0, 0, 8, 8);
    CHECK(is(CGRectStandardize(flipped), 6, 14, 4, 6) && CGRectEqualToRect(flipped, CGRectMake(6, 14, 4, 6)));
    CHECK(CGRectGetMinX(flipped) == 6 && CGRectGetMidX(flipped) == 8 && CGRectGetMaxX(flipped) == 10);
    CHECK(CGRectGetMinY(flipped) == 14 && CGRectGetMidY(flipped) == 17 && CGRectGetMaxY(flipped) == 20);
    CHECK(is(CGRectOffset(flipped, 1, 2), 7, 16, 4, 6) && is(CGRectInset(square, 1, 2), 1, 2, 6, 4));
    CHECK(CGRectIsNull(CGRectInset(square, 5, 0)) && CGRectIsNull(CGRectOffset(CGRectNull, 1, 1)));
    CHECK(is(CGRectIntegral(CGRectMake(-0.5, 1.5, 1, 1)), -1, 1, 2, 2));
    CHECK(CGRectIsEmpty(CGRectZero) && !CGRectIsNull(CGRectZero) && !CGRectIsEmpty(flipped));
    CHECK(CGRectIsInfinite(CGRectInfinite) && !CGRectIsInfinite(square));

    CHECK(is(CGRectUnion(flipped, square), 0, 0, 10, 20) && is(CGRectUnion(CGRectNull, square), 0, 0, 8, 8));
    CHECK(CGRectIsNull(CGRectIntersection(flipped, square)));
    CHECK(is(CGRectIntersection(square, CGRectMake(6, 7, 9, 9)), 6, 7, 2, 1));
    CHECK(CGRectIntersectsRect(square, CGRectMake(7, 7, 9, 9)) && !CGRectIntersectsRect(square, CGRectMake(8, 0, 1, 1)));
    CHECK(CGRectContainsPoint(square, CGPointZero) && !CGRectContainsPoint(square, CGPointMake(8, 0)));
    CHECK(CGRectContainsRect(CGRectInfinite, square) && !CGRectContainsRect(square, flipped));

    CGRect slice, rest;
    CGRectDivide(square, &slice, &rest, 3, CGRectMinXEdge);
    CHECK(is(slice, 0, 0, 3, 8) && is(rest, 3, 0, 5, 8));
    CGRectDivide(square, &slice, &rest, 30, CGRectMaxYEdge);
    CHECK(is(slice, 0, 0, 8, 8) && is(rest, 0, 0, 8, 0));
    CHECK(CGVectorMake(1, 2).dy == 2);
}

static void transforms(void) {
    CGAffineTransform t = CGAffineTransformScale(CGAffineTransformMakeTranslation(10, 20), 2, 4);
    CHECK(CGPointEqualToPoint(CGPointApplyAffineTransform(CGPointMake(1, 1), t), CGPointMake(12, 24)));
    CHECK(CGSizeEqualToSize(CGSizeApplyAffineTransform(CGSizeMake(1, 1), t), CGSizeMake(2, 4)));
    CHECK(CGAffineTransformTranslate(t, 1, 0).tx == 12 && !CGAffineTransformIsIdentity(t));
    CHECK(CGAffineTransformIsIdentity(CGAffineTransformConcat(t, CGAffineTransformInvert(t))));
    CHECK(is(CGRectApplyAffineTransform(CGRectMake(0, 0, 3, 1), CGAffineTransformMake(0, 1, -1, 0, 0, 0)), -1, 0, 1, 3));
    CGPoint turned = CGPointApplyAffineTransform(CGPointMake(1, 0), CGAffineTransformRotate(t, M_PI_2));
    CHECK(fabs(turned.x - 10) < 1e-9 && fabs(turned.y - 24) < 1e-9);
}

int main(void) {
    rectangles();
    transforms();
}
