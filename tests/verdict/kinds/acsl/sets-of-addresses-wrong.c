// expect: GOAL_NOT_VALID|PROVER_TIMEOUT
// flags: --no-cross-check
// fails: other_cell
// fails: excluded_cell
// fails: outside_range
// fails: outside_union
// fails: outside_intersection
struct record { int key; char name[8]; };

/*@ requires \valid_read(r); assigns \nothing; ensures \result \in { &r->name[1], &r->name[2] }; */
char *other_cell(struct record *r) { return r->name; }

/*@ requires \valid_read(r); assigns \nothing; ensures !(\result \in { &r->name[0] }); */
char *excluded_cell(struct record *r) { return r->name; }

/*@ requires \valid_read(r); assigns \nothing; ensures \result \in &r->name[1 .. 3]; */
char *outside_range(struct record *r) { return r->name; }

/*@ requires x == 2; assigns \nothing; ensures \result \in \union({1}, {x}); */
int outside_union(int x) { return x + 1; }

/*@ requires x == 2; assigns \nothing; ensures \result \in \inter({1, x}, {x}); */
int outside_intersection(int x) { return x - 1; }
