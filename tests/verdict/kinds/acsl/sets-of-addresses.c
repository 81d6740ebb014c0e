// expect: proved
// Frama-C coerces these elements to sets, which WP does not follow.
struct record { int key; char name[8]; };

/*@ requires \valid_read(r); assigns \nothing;
    ensures \result \in { &r->name[0] };
    ensures \result \in { &r->name[0], &r->name[1] };
    ensures !(\result \in { &r->name[1], &r->name[2] });
    ensures \result \in &r->name[0 .. 3];
    ensures { \result } == { &r->name[0] }; */
char *name_of(struct record *r) { return r->name; }

/*@ requires x == 2; assigns \nothing; ensures \result == x;
    ensures \result \in \union({1}, {x});
    ensures \result \in \inter({1, x}, {x}); */
int same(int x) { return x; }
