// expect: safe
// flags: --level safety
// twin: WRONG
// with: private-types-other.c
// says: the type flag, which another unit defines
// With WRONG, the other unit has its own type of this name, which the merge would lose.
typedef _Bool flag;
static flag on;
void start(void) { on = 1; }

/* Types that differ in more are kept apart. */
static struct node { const char *text; } first;
int has_text(void) { return first.text != 0; }
