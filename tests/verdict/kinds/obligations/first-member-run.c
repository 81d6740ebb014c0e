// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// A run does not see this bound, so running every execution does not discharge it.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct pair { int a[2]; int b; };
int main(void) { struct pair s = {{0}}; void *start = &s; int *p = start; return p[EITHER(1, 2)]; }
