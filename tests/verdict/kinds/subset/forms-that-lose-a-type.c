// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: selected long_literal own_list designated
// says: the type of a choice with a `void *`
// With WRONG, Frama-C would give a value that C does not.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
struct { unsigned i EITHER(, : 2); } links[3];
int cells[4];
struct wide { char a; int b; };

static void selected(void) { links[1].i = 3; int r = links[links[0].i].i = 1; /*@ assert r == EITHER(1, 3); */ }

static void stepped(int c)
{
    EITHER(int, void) *v = cells;
    char *q = (char *)((c ? cells : v) + 1);
    long r = q - (char *)cells;
    /*@ assert r == 4; */
}

static void long_literal(void) { int r = EITHER(0.0L, 1e-400L) ? 1 : 2; /*@ assert r == 2; */ }
static int own_list(void) { enum { A = EITHER(7, 4294967295), B = (A + 1) / 4294967296 }; return 1 / (1 - B); }
static int designated(void) { struct wide w = { .b = (char){ EITHER(45, 300) } }; return 1 / (w.b - 44); }

int main(void)
{
    selected();
    stepped(1);
    long_literal();
    own_list();
    return designated();
}
