//! Knows Apple's frameworks and headers by name.

/// Only those that the toolchain lacks are ever looked up here.
const APPLE_FRAMEWORKS: &str = "\
    ARKit AVFoundation AVKit Accelerate Accounts AdSupport AddressBook AppKit ApplicationServices \
    AssetsLibrary AudioToolbox AudioUnit AuthenticationServices CFNetwork Carbon CloudKit Cocoa \
    CommonCrypto Contacts CoreAudio CoreBluetooth CoreData CoreFoundation CoreGraphics CoreImage \
    CoreLocation CoreMIDI CoreML CoreMedia CoreMotion CoreServices CoreSpotlight CoreTelephony \
    CoreText CoreVideo DiskArbitration EventKit GLKit GameController GameKit HealthKit IOKit \
    IOSurface ImageIO Intents JavaScriptCore LocalAuthentication MapKit MediaPlayer MessageUI Metal \
    MetalKit MobileCoreServices NaturalLanguage Network OSLog OpenAL OpenGL OpenGLES PDFKit PassKit \
    Photos Quartz QuartzCore QuickLook SafariServices SceneKit Security SenTestingKit \
    ServiceManagement Social SpriteKit StoreKit SwiftUI SystemConfiguration UIKit \
    UniformTypeIdentifiers UserNotifications VideoToolbox Vision WatchKit WebKit";

/// How the names start of the headers that a Mac has and Linux does not.
const SYSTEM_HEADERS: &str = "\
    asl.h bsm/ compression.h copyfile.h crt_externs.h dns_sd.h launch.h libkern/ libproc.h mach-o/ \
    mach/ net/if_dl.h notify.h os/ removefile.h sandbox.h simd/ sys/attr.h sys/clonefile.h \
    sys/event.h sys/kdebug sys/proc.h sys/sockio.h vis.h xlocale.h xpc/";

/// How the common names start of the frameworks that XCTest imports on a Mac.
const IMPLIED: [(&str, &str); 4] = [
    ("AppKit", "NSApplication NSBezierPath NSColor NSFont NSImage NSPasteboard NSView NSWindow"),
    ("CoreGraphics", "CGBitmap CGColor CGContext CGImage CGPath"),
    (
        "QuartzCore",
        "CAAnimation CABasicAnimation CACurrentMediaTime CADisplayLink CAGradientLayer \
        CAKeyframeAnimation CALayer CAMedia CAShapeLayer CATextLayer CATransaction CATransform3D",
    ),
    ("Security", "SecCertificate SecIdentity SecItem SecKey SecPolicy SecTrust"),
];

pub fn is_framework(name: &str) -> bool {
    APPLE_FRAMEWORKS.split(' ').any(|known| known == name)
}

pub fn is_system_header(name: &str) -> bool {
    SYSTEM_HEADERS.split(' ').any(|start| name.starts_with(start))
}

/// The framework that a name in the text belongs to, of those that a test need not import.
pub fn implied_framework(text: &str, assumes_uikit: bool) -> Option<&'static str> {
    let mut words = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
    words.find_map(|word| match word.as_bytes() {
        [b'U', b'I', b'A'..=b'Z', b'a'..=b'z', ..] if assumes_uikit => Some("UIKit"),
        [b'C' | b'N' | b'S', ..] => {
            let has_it = |starts: &str| starts.split(' ').any(|start| word.starts_with(start));
            IMPLIED.iter().find(|it| has_it(it.1)).map(|it| it.0)
        }
        _ => None,
    })
}
