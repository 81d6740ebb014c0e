// expect: safe
// flags: --level safety
// twin: WRONG
// fails: between cursor untied kept looked_up upcast tied by_global_initialiser
// A pointer into a member stays there, however it reaches the access. With WRONG, each leaves it by one cell.
#ifdef WRONG
#define OVER 1
#else
#define OVER 0
#endif
struct rec { char name[4]; unsigned char id; int a[2]; unsigned b; int c; };
struct cursor { char *at; };
struct base { int id; };
struct item { struct base b; short count, unit; };
struct rec one, table[3];

/*@ requires \valid(p + (0 .. 1)) && \valid(q) && \base_addr(p) == \base_addr(q) && p + 2 < q; assigns p[1 + OVER]; */
void between(int *p, int *q) { p[1 + OVER] = 0; }
/*@ requires \valid(r); */
void calls_between(struct rec *r) { between(r->a, &r->c); }

char *next;
/*@ assigns next; ensures next == &one.name[2]; */
void start(void) { next = one.name + 2; }
/*@ requires \valid(next); assigns *next, next; ensures next == \old(next) + 1; */
void put(char c) { *next++ = c; }
void cursor(void) { start(); put(0); put(0); if (OVER) put(0); }

/*@ assigns \nothing; ensures !(\result != &r->name[0]); */
char *name(struct rec *r) { return r->name; }
/*@ requires \valid(r); */
void untied(struct rec *r) { name(r)[3 + OVER] = 0; }

/*@ requires \valid(c); assigns c->at; ensures c->at == &r->name[0]; */
void open_at(struct cursor *c, struct rec *r) { c->at = r->name; }
/*@ requires \valid(r); */
void kept(struct rec *r) { struct cursor c; open_at(&c, r); c.at[3 + OVER] = 0; }

/*@ assigns \nothing; ensures \result == &table[0].name[0] || \result == &table[1].name[0]; */
char *find(int key) { int i = key > 0; return table[i].name; }
void looked_up(int key) { char *found = find(key); found[3 + OVER] = 0; }

/*@ requires 0 < n && \valid(p + (0 .. n - 1)); assigns p[n - 1].id; */
void clear_last(struct base *p, int n) { p[n - 1].id = 0; }
void upcast(void) { struct item items[2] = {0}; clear_last((struct base *)items, 1 + OVER); }

/*@ requires p == &one.name[3 + OVER]; assigns *p; */
void tied(char *p) { *p = 0; }

char *const first_name = one.name;
void by_global_initialiser(void) { first_name[3 + OVER] = 0; }
