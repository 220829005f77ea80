// Programs that are mostly Foundation's collections, keys and coders.
#import <Foundation/Foundation.h>
#include <dispatch/dispatch.h>

@interface Employee : NSObject <NSCoding>
@property(nonatomic, copy) NSString *name, *team;
@property(nonatomic, strong) Employee *manager;
@property(nonatomic) NSInteger salary;
@end

@implementation Employee
- (instancetype)initWithCoder:(NSCoder *)coder {
    if ((self = [super init])) {
        _name = [coder decodeObjectForKey:@"name"];
        _team = [coder decodeObjectForKey:@"team"];
        _manager = [coder decodeObjectForKey:@"manager"];
        _salary = [coder decodeIntegerForKey:@"salary"];
    }
    return self;
}

- (void)encodeWithCoder:(NSCoder *)coder {
    [coder encodeObject:self.name forKey:@"name"];
    [coder encodeObject:self.team forKey:@"team"];
    [coder encodeObject:self.manager forKey:@"manager"];
    [coder encodeInteger:self.salary forKey:@"salary"];
}
@end

static NSArray<Employee *> *makeStaff(int count) {
    NSMutableArray<Employee *> *staff = [NSMutableArray array];
    for (int i = 0; i < count; i++) {
        Employee *employee = [Employee new];
        employee.name = [NSString stringWithFormat:@"Employee %d", i * 7919 % 10007];
        employee.team = @[ @"sales", @"engineering", @"support" ][i % 3];
        employee.manager = i ? staff[i / 8] : nil;
        employee.salary = 30000 + i * 613 % 50000;
        [staff addObject:employee];
    }
    return staff;
}

#pragma mark A report: predicates, sort descriptors and key paths

long report(void) {
    NSPredicate *senior = [NSPredicate predicateWithFormat:@"salary > 40000 AND manager.team != 'support'"];
    NSArray *order = @[
        [NSSortDescriptor sortDescriptorWithKey:@"team" ascending:YES],
        [NSSortDescriptor sortDescriptorWithKey:@"salary" ascending:NO]
    ];
    NSArray<Employee *> *rows = [[makeStaff(1000) filteredArrayUsingPredicate:senior] sortedArrayUsingDescriptors:order];
    NSSet *managers = [NSSet setWithArray:[rows valueForKeyPath:@"manager.name"]];
    return [[rows valueForKeyPath:@"@sum.salary"] longValue] + managers.count + rows.firstObject.salary;
}

#pragma mark Archiving: an object graph to bytes and back

long archive(void) {
    NSData *data = [NSKeyedArchiver archivedDataWithRootObject:makeStaff(200)];
    NSArray<Employee *> *staff = [NSKeyedUnarchiver unarchiveObjectWithData:data];
    return staff.count + staff.lastObject.manager.salary + staff.lastObject.name.length;
}

#pragma mark A search: breadth first, over sets and dictionaries of numbers

long search(void) {
    enum { NODES = 5000 };
    NSMutableDictionary<NSNumber *, NSSet<NSNumber *> *> *links = [NSMutableDictionary dictionary];
    for (int i = 0; i < NODES; i++)
        links[@(i)] = [NSSet setWithObjects:@((i + 1) % NODES), @(i * 7 % NODES), @(i / 3), nil];
    NSMutableDictionary<NSNumber *, NSArray *> *paths = [@{@0 : @[]} mutableCopy];
    for (NSArray *frontier = @[ @0 ]; frontier.count;) {
        NSMutableArray *next = [NSMutableArray array];
        for (NSNumber *node in frontier) {
            for (NSNumber *neighbour in links[node]) {
                if (!paths[neighbour]) {
                    paths[neighbour] = [paths[node] arrayByAddingObject:neighbour];
                    [next addObject:neighbour];
                }
            }
        }
        frontier = next;
    }
    __block long steps = 0;
    [paths enumerateKeysAndObjectsUsingBlock:^(NSNumber *node, NSArray *path, BOOL *stop) { steps += path.count; }];
    return steps;
}

#pragma mark Queues: workers summarize teams, and a serial queue keeps the results

long queues(void) {
    NSArray<Employee *> *staff = makeStaff(400);
    NSMutableDictionary<NSString *, NSNumber *> *totals = [NSMutableDictionary dictionary];
    dispatch_queue_t keeper = dispatch_queue_create("totals", NULL);
    dispatch_group_t group = dispatch_group_create();
    for (Employee *manager in [staff subarrayWithRange:NSMakeRange(0, 50)]) {
        dispatch_group_async(group, dispatch_get_global_queue(0, 0), ^{
            @autoreleasepool {
                NSMutableArray<NSDictionary *> *slips = [NSMutableArray array];
                for (Employee *employee in staff)
                    if (employee.manager == manager || employee.manager.manager == manager)
                        [slips addObject:@{@"team" : employee.team, @"pay" : @(employee.salary)}];
                for (NSDictionary *slip in slips)
                    dispatch_group_async(group, keeper, ^{
                        @autoreleasepool {
                            totals[slip[@"team"]] = @(totals[slip[@"team"]].longValue + [slip[@"pay"] longValue]);
                        }
                    });
            }
        });
    }
    dispatch_group_wait(group, DISPATCH_TIME_FOREVER);
    return totals[@"sales"].longValue;
}
