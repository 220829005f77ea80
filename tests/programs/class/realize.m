// A class is realized on first need, with its superclasses and nothing else. Realizing sends no
// +initialize.
#include "state.h"

@interface Animal : Root @end
@implementation Animal @end
@interface Dog : Animal @end
@implementation Dog @end
@interface Puppy : Dog @end
@implementation Puppy @end
@interface Cat : Animal @end
@implementation Cat @end

static void say_states(const char *moment) {
    say("-- %s", moment);
    say_state("Animal");
    say_state("Dog");
    say_state("Puppy");
    say_state("Cat");
}

int main(void) {
    say_states("at launch");
    objc_lookUpClass("Dog");
    say_states("after looking up Dog");
    [Puppy class];
    say_states("after a message to Puppy");
    free(objc_copyClassList(NULL));
    say_states("after listing the classes");
}
