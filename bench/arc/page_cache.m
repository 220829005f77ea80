// Serves requests from a cache of rendered pages, which evicts the least recently used.
#include "kit.h"

@interface CacheEntry : Root
@property(nonatomic, copy) Text *key;
@property(nonatomic, strong) id object;
@property(nonatomic, strong) CacheEntry *older;
@property(nonatomic, weak) CacheEntry *newer;
@end

@implementation CacheEntry
@end

@protocol CacheSource
- (id)objectForKey:(Text *)key;
@end

@interface Cache : Root
@property(nonatomic, weak) id<CacheSource> source;
@property(nonatomic, strong) Map<Text *, CacheEntry *> *entries;
@property(nonatomic, strong) CacheEntry *newest, *oldest;
@property(nonatomic) long limit;
@end

@implementation Cache
- (void)detach:(CacheEntry *)entry {
    if (entry == self.newest)
        self.newest = entry.older;
    if (entry == self.oldest)
        self.oldest = entry.newer;
    entry.older.newer = entry.newer;
    entry.newer.older = entry.older;
    entry.newer = nil;
}

- (id)objectForKey:(Text *)key {
    CacheEntry *entry = self.entries[key];
    if (entry) {
        [self detach:entry];
    } else {
        entry = [CacheEntry new];
        entry.key = key;
        entry.object = [self.source objectForKey:key];
        self.entries[entry.key] = entry;
    }
    entry.older = self.newest;
    self.newest.newer = entry;
    self.newest = entry;
    self.oldest = self.oldest ?: entry;
    if (self.entries.count > self.limit) {
        self.entries[self.oldest.key] = nil;
        [self detach:self.oldest];
    }
    return entry.object;
}
@end

@interface Site : Root <CacheSource>
@property(nonatomic, strong) List<Text *> *lines;
@property(nonatomic) long renders;
@end

@implementation Site
- (id)objectForKey:(Text *)path {
    self.renders++;
    MutableText *page = [MutableText new];
    for (Text *line in self.lines) {
        [page appendText:line];
        [page appendText:path];
    }
    return [page copy];
}
@end

void pageCache(void) {
    enum { PAGES = 1000, LIMIT = 300, REQUESTS = 20000 };
    unsigned long seed = 4;
    List<Text *> *paths = [List list];
    for (int i = 0; i < PAGES; i++)
        [paths addObject:[Text textWithFormat:"/page/%d", i]];
    Site *site = [Site new];
    site.lines = [List list];
    [site.lines addObject:[Text textWithFormat:"<title>"]];
    [site.lines addObject:[Text textWithFormat:"</title><h1>"]];
    Cache *cache = [Cache new];
    cache.source = site;
    cache.entries = [Map map];
    cache.limit = LIMIT;
    for (int i = 0; i < REQUESTS; i++)
        @autoreleasepool {
            Text *path = paths[randomBelow(&seed, 1 + randomBelow(&seed, PAGES))];
            Text *page = [cache objectForKey:path];
            CHECK(strcmp(page.bytes + page.length - path.length, path.bytes) == 0);
        }
    CHECK(cache.entries.count == LIMIT && site.renders > PAGES && site.renders < REQUESTS * 2 / 3);
}
