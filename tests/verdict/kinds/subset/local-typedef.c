// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// With WRONG, the inner type is the narrower one.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
static int wide(void) { typedef int cell; cell x = 300; return x; }
static int narrow(void) { typedef EITHER(short, unsigned char) cell; cell x = (cell)300; return x; }
static int record(void) { typedef struct { int a, b; } pair; pair p = { 1, 2 }; return p.b; }

int main(void) { return record() / (wide() - 44) / (narrow() - 44); }
