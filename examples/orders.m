// Everyday Foundation: JSON, dates, key paths, a regular expression, a file and an error.
//     oxobjc run examples/orders.m
#import <Foundation/Foundation.h>

@interface Order : NSObject
@property(nonatomic, copy) NSString *item;
@property(nonatomic) NSInteger cents;
@property(nonatomic, getter=isPaid) BOOL paid;
@property(nonatomic, strong) NSDate *date;
@end

@implementation Order
@end

static NSString *const JSON = @"["
    "{\"item\": \"2 bales of hay\", \"cents\": 1800, \"paid\": true,  \"day\": \"2024-03-09\"},"
    "{\"item\": \"1 yoke\",         \"cents\": 7450, \"paid\": false, \"day\": \"2024-02-29\"},"
    "{\"item\": \"4 cart wheels\",  \"cents\": 9900, \"paid\": false, \"day\": \"2024-01-15\"}]";

static NSDateFormatter *formatter(NSString *format) {
    NSDateFormatter *formatter = [NSDateFormatter new];
    formatter.locale = [[NSLocale alloc] initWithLocaleIdentifier:@"en_US_POSIX"];
    formatter.timeZone = [NSTimeZone timeZoneForSecondsFromGMT:0];
    formatter.dateFormat = format;
    return formatter;
}

static NSArray<Order *> *readOrders(NSString *text, NSError **error) {
    NSData *data = [text dataUsingEncoding:NSUTF8StringEncoding];
    NSArray<NSDictionary *> *rows = [NSJSONSerialization JSONObjectWithData:data options:0 error:error];
    if (!rows)
        return nil;
    NSMutableArray<Order *> *orders = [NSMutableArray array];
    for (NSDictionary *row in rows) {
        Order *order = [Order new];
        [order setValuesForKeysWithDictionary:[row dictionaryWithValuesForKeys:@[ @"item", @"cents", @"paid" ]]];
        order.date = [formatter(@"yyyy-MM-dd") dateFromString:row[@"day"]];
        [orders addObject:order];
    }
    return [orders sortedArrayUsingDescriptors:@[ [NSSortDescriptor sortDescriptorWithKey:@"date" ascending:YES] ]];
}

int main(void) {
    @autoreleasepool {
        NSArray<Order *> *orders = readOrders(JSON, NULL);
        NSRegularExpression *count = [NSRegularExpression regularExpressionWithPattern:@"^(\\d+) (.*)" options:0 error:NULL];
        NSMutableString *report = [NSMutableString string];
        [orders enumerateObjectsUsingBlock:^(Order *order, NSUInteger index, BOOL *stop) {
            NSString *item = [count stringByReplacingMatchesInString:order.item
                                                             options:0
                                                               range:NSMakeRange(0, order.item.length)
                                                        withTemplate:@"$2 x$1"];
            [report appendFormat:@"%lu. %@: %@\n", index + 1, [formatter(@"EEE d MMM") stringFromDate:order.date], item];
        }];
        NSArray *unpaid = [orders filteredArrayUsingPredicate:[NSPredicate predicateWithFormat:@"paid == NO"]];
        [report appendFormat:@"unpaid: %.2f\n", [[unpaid valueForKeyPath:@"@sum.cents"] doubleValue] / 100];

        NSString *path = [NSTemporaryDirectory() stringByAppendingPathComponent:[NSUUID UUID].UUIDString];
        [report writeToFile:path atomically:YES encoding:NSUTF8StringEncoding error:NULL];
        fputs([[NSString stringWithContentsOfFile:path encoding:NSUTF8StringEncoding error:NULL] UTF8String], stdout);
        [[NSFileManager defaultManager] removeItemAtPath:path error:NULL];

        NSError *error;
        if (!readOrders(@"[{", &error))
            printf("bad JSON gives an error in %s\n", error.domain.UTF8String);
    }
    return 0;
}
