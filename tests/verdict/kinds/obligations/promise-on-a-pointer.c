// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// says: noreturn
// says: const
// says: attribute nonnull
// says: returns_nonnull
// With WRONG, each calls through a pointer whose type promises what the function does not keep.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
static int count;
static void quiet(void) {}
/*@ assigns count; */
static int next(void) { return count = !count; }
static int none(int *p) { return p != 0; }
static int *nothing(void) { return 0; }

void stops(void) { EITHER(, __attribute__((noreturn))) void (*f)(void) = quiet; f(); }
typedef int (*reader)(void) EITHER(, __attribute__((const)));
int twice(void) { reader f = next; int a = f(); return a + f(); }
struct table { int (*use)(int *) EITHER(, __attribute__((nonnull))); };
int hands_null(void) { struct table t = { none }; return t.use(0); }
int trusts(void) { return ((int *(EITHER(, __attribute__((returns_nonnull))) *)(void))nothing)() != 0; }

int main(void) { int a = twice(); int b = hands_null(); int c = trusts(); stops(); return a + b + c; }
