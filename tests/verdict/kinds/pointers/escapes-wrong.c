// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID
// says: of_a_formal
// says: in_a_structure
// says: passed_back
// says: current is not left with the address of a local
// says: *out is not left with the address of a local
// says: kept is not left with the address of a local
// says: c->scratch is not left with the address of a local
// says: slots[i] is not left with the address of a local
// says: *copy is not left with the address of a local
// says: stale is not the address of a local whose block has ended
// Wrong: the address of a local outlives it. The read of k[5] ends Eva's run before that.
struct context { int *scratch; };
struct view { int size; int *data; };
int *current, *kept, *slots[4];

/*@ requires \valid_read(k + (0 .. 9)); assigns \nothing; */
int *of_a_formal(const int *k, int x) { x = k[5]; return &x; }

/*@ requires \valid_read(k + (0 .. 9)); assigns \nothing; */
struct view in_a_structure(const int *k) { int a[2] = {k[5], 0}; struct view v = {2, a}; return v; }

/*@ assigns \nothing; */
int *same(int *p) { return p; }

/*@ requires \valid_read(k + (0 .. 9)); assigns \nothing; */
int *passed_back(const int *k) { int x = k[5]; return same(&x); }

/*@ requires \valid_read(k + (0 .. 9)); assigns current; */
void one_path(const int *k) { int x = k[5]; current = &x; if (x) return; current = 0; }

/*@ requires \valid_read(k + (0 .. 9)) && \valid(out); assigns *out; */
void out_parameter(const int *k, int **out) { int x = k[5]; *out = &x; }

/*@ assigns kept; */
void keep(int *p) { kept = p; }

/*@ requires \valid_read(k + (0 .. 9)); assigns kept; */
void by_silent_callee(const int *k) { int x = k[5]; keep(&x); }

/*@ requires \valid(c); assigns c->scratch; ensures c->scratch == p; */
void attach(struct context *c, int *p) { c->scratch = p; }

/*@ requires \valid_read(k + (0 .. 9)) && \valid(c); assigns c->scratch; */
void by_callee(const int *k, struct context *c) { int x = k[5]; attach(c, &x); }

/*@ requires \valid_read(k + (0 .. 9)) && 0 <= i < 3; assigns slots[0 .. 3]; */
void other_slot_cleared(const int *k, int i) { int x = k[5]; slots[i] = &x; i++; slots[i] = 0; }

/*@ requires \valid_read(k + (0 .. 9)) && \valid(copy); assigns *copy; */
void copied_out(const int *k, struct view *copy) { int x = k[5]; struct view v = {1, &x}; *copy = v; }

/*@ requires \valid_read(k + (0 .. 9)); assigns \nothing; */
int after_the_block(const int *k) { int *stale; { int x = k[5]; stale = &x; } return stale != 0; }
