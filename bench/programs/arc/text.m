// Programs that are mostly strings.
#import <Foundation/Foundation.h>

#pragma mark Counting words

long words(void) {
    NSMutableString *text = [NSMutableString string];
    for (int i = 0; i < 5000; i++)
        [text appendFormat:@"Word%d%@", i * 31 % 701, i % 12 == 11 ? @"\n" : @" "];
    NSCountedSet *counts = [NSCountedSet set];
    for (NSString *line in [text componentsSeparatedByString:@"\n"])
        for (NSString *word in [line componentsSeparatedByString:@" "])
            [counts addObject:word.lowercaseString];
    NSArray *sorted = [counts.allObjects sortedArrayUsingSelector:@selector(compare:)];
    return [sorted componentsJoinedByString:@", "].length + [counts countForObject:@"word5"];
}

#pragma mark A table: CSV is written, scanned and summed

long table(void) {
    NSMutableArray<NSString *> *lines = [NSMutableArray array];
    for (int i = 0; i < 1000; i++)
        [lines addObject:[NSString stringWithFormat:@"%d, /stock/shelf-%d/item%d.txt ,%d", i, i % 40, i, i * 37 % 500]];
    NSString *csv = [lines componentsJoinedByString:@"\n"];
    NSMutableDictionary<NSString *, NSNumber *> *totals = [NSMutableDictionary dictionary];
    for (NSString *line in [csv componentsSeparatedByCharactersInSet:NSCharacterSet.newlineCharacterSet]) {
        NSScanner *scanner = [NSScanner scannerWithString:line];
        NSString *path;
        int number, amount;
        if (!([scanner scanInt:&number] && [scanner scanString:@"," intoString:NULL] &&
              [scanner scanUpToString:@"," intoString:&path] && [scanner scanString:@"," intoString:NULL] &&
              [scanner scanInt:&amount]))
            abort();
        path = [path stringByTrimmingCharactersInSet:NSCharacterSet.whitespaceCharacterSet];
        NSString *shelf = path.stringByDeletingLastPathComponent.lastPathComponent;
        if ([path.pathExtension isEqualToString:@"txt"] && [shelf hasPrefix:@"shelf"])
            totals[shelf] = @(totals[shelf].intValue + amount);
    }
    return totals.count + totals[@"shelf-7"].intValue;
}

#pragma mark Templates: placeholders are found, filled and escaped

long templates(void) {
    NSString *template = @"<li class='{kind}'>{name} has {count} new messages from {sender}</li>";
    NSMutableString *page = [NSMutableString string];
    for (int i = 0; i < 500; i++) {
        NSDictionary *values = @{
            @"kind" : i % 2 ? @"odd" : @"even",
            @"name" : [@"user " stringByAppendingString:@(i).stringValue].capitalizedString,
            @"count" : @(i * 13),
            @"sender" : @"Tea & Rye <shop>"
        };
        NSString *rest = template;
        for (NSRange open; (open = [rest rangeOfString:@"{"]).location != NSNotFound;) {
            NSUInteger close = [rest rangeOfString:@"}"].location;
            NSString *key = [rest substringWithRange:NSMakeRange(open.location + 1, close - open.location - 1)];
            NSString *value = [[values[key] description] stringByReplacingOccurrencesOfString:@"&" withString:@"&amp;"];
            [page appendString:[rest substringToIndex:open.location]];
            [page appendString:[value stringByReplacingOccurrencesOfString:@"<" withString:@"&lt;"]];
            rest = [rest substringFromIndex:close + 1];
        }
        [page appendString:rest];
    }
    return [page dataUsingEncoding:NSUTF8StringEncoding].length;
}
