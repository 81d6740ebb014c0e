// expect: safe
// flags: --level safety
// twin: WRONG
// fails: before after longer renamed through_a_typedef
// A `static` length binds each call, whichever declaration states it. With WRONG, each array is too short.
#ifdef WRONG
#define LENGTH 3
#else
#define LENGTH 4
#endif

static int early(int a[static 4]);
/*@ assigns \nothing; */ static int early(int *a) { return 0; }
int before(void) { int x[LENGTH] = {0}; return early(x); }

/*@ assigns \nothing; */ static int late(int *a) { return 0; }
static int late(int a[static 4]);
int after(void) { int x[LENGTH] = {0}; return late(x); }

static int both(int a[static 4]);
/*@ assigns \nothing; */ static int both(int a[static 2]) { return 0; }
int longer(void) { int x[LENGTH] = {0}; return both(x); }

static int counted(int n, int m, int a[static n]);
/*@ assigns \nothing; */ static int counted(int m, int n, int *a) { return 0; }
int renamed(void) { int x[LENGTH] = {0}; return counted(4, 1, x); }

typedef int reader(int a[static 4]);
static reader named;
/*@ assigns \nothing; */ static int named(int *a) { return 0; }
int through_a_typedef(void) { int x[LENGTH] = {0}; return named(x); }
