// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID
// says: a_local
// says: a_global
// says: a_member
// says: by_callee
// says: a_literal
// says: text_by_callee
// says: from_a_table
// Wrong: each writes to an object that is defined const, or to a literal. The read of k[5] ends Eva's run before it.
const int limits[2] = {1, 2};
const int *const table[1] = {limits};
struct account { const int id; int balance; } account;

/*@ requires \valid(p); assigns *p; */
void set(int *p) { *p = 0; }

/*@ requires \valid(p); assigns *p; */
void set_char(char *p) { *p = 0; }

/*@ requires \valid_read(k + (0 .. 9)); */
int a_local(const int *k) { const int x = k[5]; *(int *)&x = 1; return x; }

/*@ requires \valid_read(k + (0 .. 9)); */
void a_global(const int *k) { int *p = (int *)limits; p[1] = k[5]; }

/*@ requires \valid_read(k + (0 .. 9)); */
void a_member(const int *k) { int *p = (int *)&account.id; *p = k[5]; }

/*@ requires \valid_read(k + (0 .. 9)); */
void by_callee(const int *k) { const int x = k[5]; set((int *)&x); }

/*@ requires \valid_read(k + (0 .. 9)); */
void a_literal(const int *k) { char *p = "text"; if (k[5]) p[0] = 'n'; }

/*@ requires \valid_read(k + (0 .. 9)); */
void text_by_callee(const int *k) { if (k[5]) set_char("text"); }

/*@ requires \valid_read(k + (0 .. 9)); */
void from_a_table(const int *k) { *(int *)table[0] = k[5]; }
