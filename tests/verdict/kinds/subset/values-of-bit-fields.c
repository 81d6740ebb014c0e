// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: measured typed hidden_zero
// says: the type of a choice with a `void *`
// With WRONG, the value has another type than Frama-C gives it, or a fault is folded away.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stddef.h>
struct flags { unsigned b : 3, whole; } s;
int cells[4];

static int measured(void) { return 1 / ((int)sizeof(s.EITHER(whole, b) = 1) - 1); }
static int typed(void) { __typeof__(s.EITHER(whole, b)++) y = 100; return 1 / ((int)y - 4); }
static int stepped(int c) { EITHER(int, void) *v = cells; return 1 / (int)sizeof *(EITHER(v, (0, c ? cells : v))); }
struct first { int a; };
static int hidden_zero(int z) { _Bool b = offsetof(struct first, a) * (1 / z); return b; }

int main(int argc, char **argv)
{
    switch (argc) {
    case 1: return measured();
    case 2: return typed();
    case 3: return stepped(1);
    default: return hidden_zero(EITHER(1, 0));
    }
}
