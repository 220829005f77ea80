// Two workers answer queries from one social graph, which the main thread built.
#include "kit.h"

enum { PEOPLE = 2000, FRIENDS = 6, QUERIES = 7000 };

@interface Person : Root
@property(nonatomic, strong) Number *identifier;
@property(nonatomic, strong) List<Person *> *friends;
@end

@implementation Person
- (List<Person *> *)friendsOfFriends {
    Map<Number *, Person *> *seen = [Map map];
    List<Person *> *found = [List list];
    for (Person *friend in self.friends) {
        for (Person *other in friend.friends) {
            if (!seen[other.identifier])
                [found addObject:seen[other.identifier] = other];
        }
    }
    return found;
}
@end

@interface Recommender : Root <Job>
@property(nonatomic, strong) List<Person *> *people;
@property(nonatomic) unsigned long seed;
@property(nonatomic) long suggestions;
@end

@implementation Recommender
- (void)run {
    for (int i = 0; i < QUERIES; i++)
        @autoreleasepool {
            self.suggestions += self.people[randomBelow(&_seed, PEOPLE)].friendsOfFriends.count;
        }
}
@end

void readers(void) {
    List<Person *> *people = [List list];
    for (long i = 0; i < PEOPLE; i++) {
        [people addObject:[Person new]];
        people[i].identifier = [Number numberWithValue:i];
        people[i].friends = [List list];
    }
    // Friends are a power of three away, so each unordered pair of steps reaches someone else.
    for (long i = 0; i < PEOPLE; i++)
        for (long step = 1; people[i].friends.count < FRIENDS; step *= 3)
            [people[i].friends addObject:people[(i + step) % PEOPLE]];
    List<Recommender *> *workers = [List list];
    for (int i = 0; i < 2; i++) {
        [workers addObject:[Recommender new]];
        workers[i].people = people;
        workers[i].seed = i;
    }
    runInParallel((List *)workers);
    for (Recommender *worker in workers)
        CHECK(worker.suggestions == QUERIES * FRIENDS * (FRIENDS + 1) / 2);
    for (Person *person in people)
        person.friends = nil;
}
