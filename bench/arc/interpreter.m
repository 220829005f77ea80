// Parses a small Lisp, and evaluates it by walking the tree.
#include "kit.h"

@interface Scope : Root
@property(nonatomic, strong) Scope *parent;
@property(nonatomic, strong) List<Text *> *names;
@property(nonatomic, strong) List *values;
@end

@implementation Scope
- (id)valueNamed:(Text *)name {
    for (long i = 0; i < self.names.count; i++)
        if (self.names[i] == name)
            return self.values[i];
    return [self.parent valueNamed:name];
}
@end

@protocol Expression
- (id)evaluateIn:(Scope *)scope;
@end

@interface Number (Expression) <Expression>
@end

@implementation Number (Expression)
- (id)evaluateIn:(Scope *)scope { return self; }
@end

@interface Text (Expression) <Expression>
@end

@implementation Text (Expression)
- (id)evaluateIn:(Scope *)scope { return [scope valueNamed:self]; }
@end

// A list in parentheses. Unless a subclass knows its first word, it is a call.
@interface Form : Root <Expression>
@property(nonatomic, strong) List *terms;
@end

@interface Closure : Root
@property(nonatomic, strong) Form *parameters;
@property(nonatomic, strong) id<Expression> body;
@property(nonatomic, strong) Scope *scope;
@end

@implementation Closure
- (id)callWith:(List *)arguments {
    Scope *scope = [Scope new];
    scope.parent = self.scope;
    scope.names = self.parameters.terms;
    scope.values = arguments;
    return [self.body evaluateIn:scope];
}
@end

@implementation Form
- (id)evaluateIn:(Scope *)scope {
    List *arguments = [List list];
    for (long i = 1; i < self.terms.count; i++)
        [arguments addObject:[self.terms[i] evaluateIn:scope]];
    return [[self.terms[0] evaluateIn:scope] callWith:arguments];
}
@end

@interface Conditional : Form
@end

@implementation Conditional
- (id)evaluateIn:(Scope *)scope {
    Number *condition = [self.terms[1] evaluateIn:scope];
    return [self.terms[condition.value ? 2 : 3] evaluateIn:scope];
}
@end

@interface Lambda : Form
@end

@implementation Lambda
- (id)evaluateIn:(Scope *)scope {
    Closure *closure = [Closure new];
    closure.parameters = self.terms[1];
    closure.body = self.terms[2];
    closure.scope = scope;
    return closure;
}
@end

@interface Arithmetic : Form
@end

@implementation Arithmetic
- (id)evaluateIn:(Scope *)scope {
    Number *left = [self.terms[1] evaluateIn:scope], *right = [self.terms[2] evaluateIn:scope];
    switch ([self.terms[0] characterAtIndex:0]) {
    case '+': return [Number numberWithValue:left.value + right.value];
    case '-': return [Number numberWithValue:left.value - right.value];
    case '*': return [Number numberWithValue:left.value * right.value];
    default: return [Number numberWithValue:[left compare:right] < 0];
    }
}
@end

@interface Reader : Root
@property(nonatomic, copy) Text *source;
@property(nonatomic, strong) Map<Text *, Text *> *symbols;
@property(nonatomic) long position;
@end

@implementation Reader
- (char)peek { return [self.source characterAtIndex:self.position]; }

- (Class)classOfFormStartingWith:(Root *)head {
    const char *word = [head isKindOfClass:[Text class]] ? ((Text *)head).bytes : "";
    if (strcmp(word, "if") == 0)
        return [Conditional class];
    if (strcmp(word, "fn") == 0)
        return [Lambda class];
    return strpbrk(word, "+-*<") ? [Arithmetic class] : [Form class];
}

- (id)readAtom {
    long start = self.position;
    while (!strchr(" )", self.peek))
        self.position++;
    Text *word = [self.source textFrom:start to:self.position];
    if (strspn(word.bytes, "0123456789"))
        return [Number numberWithValue:atol(word.bytes)];
    return self.symbols[word] ?: (self.symbols[word] = word);
}

- (id)read {
    while (self.peek == ' ')
        self.position++;
    if (self.peek != '(')
        return [self readAtom];
    List *terms = [List list];
    for (self.position++; self.peek != ')';)
        [terms addObject:[self read]];
    self.position++;
    Form *form = [[self classOfFormStartingWith:terms[0]] new];
    form.terms = terms;
    return form;
}
@end

static long evaluate(const char *source) {
    Reader *reader = [Reader new];
    reader.source = [Text textWithFormat:"%s", source];
    reader.symbols = [Map map];
    Number *result = [[reader read] evaluateIn:nil];
    return result.value;
}

void interpreter(void) {
    CHECK(evaluate("((fn (fib) (fib fib 18))"
                   " (fn (fib n) (if (< n 2) n (+ (fib fib (- n 1)) (fib fib (- n 2))))))") == 2584);
    CHECK(evaluate("((fn (sum scale) (sum sum (scale 3) 500))"
                   " (fn (sum f n) (if n (+ (f n) (sum sum f (- n 1))) 0))"
                   " (fn (k) (fn (x) (* k x))))") == 3 * 500 * 501 / 2);
}
