// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: by_store by_call by_initialiser
// With WRONG, each converts a float to a bit-field that cannot hold it.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct flags { unsigned small : 3; };
static double scaled(int n) { return n * EITHER(1.5, 4.5); }

int by_store(int n) { struct flags f; double x = scaled(n); f.small = x; return f.small; }
int by_call(int n) { struct flags f; f.small = scaled(n); return f.small; }
int by_initialiser(int n) { double x = scaled(n); struct flags f = { x }; return f.small; }

int main(int argc, char **argv) { return argc == 1 ? by_store(2) : argc == 2 ? by_call(2) : by_initialiser(2); }
