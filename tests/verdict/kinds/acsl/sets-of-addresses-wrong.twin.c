// Corrected: each claim of membership is true.
struct record { int key; char name[8]; };

/*@ requires \valid_read(r); assigns \nothing; ensures \result \in { &r->name[0], &r->name[2] }; */
char *other_cell(struct record *r) { return r->name; }

/*@ requires \valid_read(r); assigns \nothing; ensures !(\result \in { &r->name[1] }); */
char *excluded_cell(struct record *r) { return r->name; }

/*@ requires \valid_read(r); assigns \nothing; ensures \result \in &r->name[0 .. 3]; */
char *outside_range(struct record *r) { return r->name; }

/*@ requires x == 2; assigns \nothing; ensures \result == x; ensures \result \in \union({1}, {x}); */
int outside_union(int x) { return x; }

/*@ requires x == 2; assigns \nothing; ensures \result \in \inter({1, x}, {x}); */
int outside_intersection(int x) { return x; }
