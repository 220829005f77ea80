// Usage: foundation WORKLOAD. Everyday Foundation work, which prints a checksum.
#import <Foundation/Foundation.h>

@interface Account : NSObject {
    NSString *owner;
    long balance, changes;
}
@property(copy) NSString *owner;
@property long balance;
@property long changes;
@end

@implementation Account
@synthesize owner, balance, changes;

- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    changes += [[change objectForKey:NSKeyValueChangeNewKey] longValue] > 0;
}

- (void)dealloc {
    [owner release];
    [super dealloc];
}
@end

static NSDictionary *record(int index) {
    NSArray *tags = [NSArray arrayWithObjects:@"new", [NSString stringWithFormat:@"group %d", index % 17], nil];
    return [NSDictionary dictionaryWithObjectsAndKeys:[NSNumber numberWithInt:index * 7919 % 1009], @"rank",
                                                      [NSString stringWithFormat:@"item %d", index], @"name",
                                                      tags, @"tags", nil];
}

static NSArray *records(int count) {
    NSMutableArray *all = [NSMutableArray array];
    for (int i = 0; i < count; i++)
        [all addObject:record(i)];
    return all;
}

static long collections(void) {
    NSArray *all = records(2000);
    NSMutableDictionary *byName = [NSMutableDictionary dictionary];
    NSCountedSet *tags = [NSCountedSet set];
    for (NSDictionary *item in all) {
        [byName setObject:item forKey:[item objectForKey:@"name"]];
        [tags addObjectsFromArray:[item objectForKey:@"tags"]];
    }
    NSSortDescriptor *byRank = [NSSortDescriptor sortDescriptorWithKey:@"rank" ascending:YES];
    NSArray *sorted = [all sortedArrayUsingDescriptors:[NSArray arrayWithObject:byRank]];
    NSArray *names = [[byName allKeys] sortedArrayUsingSelector:@selector(compare:)];
    return [names count] + [tags count] + [[[sorted lastObject] objectForKey:@"rank"] longValue];
}

static long kvo(void) {
    Account *auditor = [[Account new] autorelease];
    for (int i = 0; i < 50; i++) {
        Account *account = [[Account new] autorelease];
        [account addObserver:auditor forKeyPath:@"balance" options:NSKeyValueObservingOptionNew context:NULL];
        for (int step = 1; step <= 50; step++) {
            [account setBalance:step];
            [account setValue:@"someone" forKey:@"owner"];
        }
        [account removeObserver:auditor forKeyPath:@"balance"];
    }
    return [auditor changes];
}

static long json(void) {
    NSData *text = [NSJSONSerialization dataWithJSONObject:records(1000) options:0 error:NULL];
    return [text length] + [[NSJSONSerialization JSONObjectWithData:text options:0 error:NULL] count];
}

static long start_up(void) { return [[[NSProcessInfo processInfo] arguments] count]; }

int main(int argc, char **argv) {
    const struct { const char *name; long (*run)(void); int rounds; } workloads[] = {
        {"start_up", start_up, 1}, {"collections", collections, 10}, {"kvo", kvo, 20}, {"json", json, 20}};
    for (size_t i = 0; argc == 2 && i < sizeof workloads / sizeof *workloads; i++) {
        if (strcmp(argv[1], workloads[i].name) != 0)
            continue;
        long checksum = 0;
        for (int round = 0; round < workloads[i].rounds; round++) {
            NSAutoreleasePool *pool = [NSAutoreleasePool new];
            checksum += workloads[i].run();
            [pool release];
        }
        printf("%ld\n", checksum);
        return 0;
    }
    return 2;
}
