// expect: LOAD_FAILED
// says: a comment changes how this is preprocessed
// The comment is no argument, so the divisor is 0.
#define PICK(a, b, c, ...) c
#define COUNT(...) PICK(0, ##__VA_ARGS__, 1, 0)
int f(void) { return 10 / COUNT(/* none */); }
