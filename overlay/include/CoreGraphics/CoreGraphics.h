/* CoreGraphics' geometry. There is no drawing. */
#include <CoreGraphics/CGAffineTransform.h>
#include <CoreGraphics/CGGeometry.h>
