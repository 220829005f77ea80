// A Mac writes a collection to a file as XML. Base uses an older text format, which other readers do not know.
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

// nil if it is not a property list, which is then left to Base.
static NSData *asXML(id collection) {
    return CFBridgingRelease(CFPropertyListCreateData(NULL, collection, kCFPropertyListXMLFormat_v1_0, 0, NULL));
}

#define WRITE_AS_XML(className, place, name)                                                  \
    OX_WRAP(className, "-" #place ":atomically:", BOOL, name, id where, BOOL atomically) {    \
        NSData *xml = asXML(self);                                                            \
        return xml ? [xml place:where atomically:atomically] : name##Original(self, _cmd, where, atomically); \
    }

WRITE_AS_XML("NSArray", writeToFile, arrayToFile)
WRITE_AS_XML("NSArray", writeToURL, arrayToURL)
WRITE_AS_XML("NSDictionary", writeToFile, dictionaryToFile)
WRITE_AS_XML("NSDictionary", writeToURL, dictionaryToURL)

// Base takes the "Z" of a date for a mere letter, and so reads it in the local zone. It also reads this form.
OX_WRAP("GSXMLPListParser", "-parser:didEndElement:namespaceURI:qualifiedName:", void, endElement, id parser,
        NSString *name, NSString *space, NSString *qualifiedName) {
    NSMutableString *text = [name isEqual:@"date"] ? *(NSMutableString **)OXIvar(self, "value") : nil;
    if (text.length == 20 && [text hasSuffix:@"Z"]) {
        [text replaceCharactersInRange:NSMakeRange(19, 1) withString:@" +0000"];
        [text replaceCharactersInRange:NSMakeRange(10, 1) withString:@" "];
    }
    endElementOriginal(self, _cmd, parser, name, space, qualifiedName);
}

#endif
