// expect: ALARM_NOT_VALID
// flags: --level safety --want runs
// says: `name(v)[4]` writes past the end of the 4-byte member that its pointer came from
// Wrong: name(v)[4] leaves v->name and zeroes v->id.
struct r { char name[4]; unsigned char id; };
/*@ assigns \nothing; ensures !(\result != &r->name[0]); */
char *name(struct r *r) { return r->name; }
/*@ requires \valid(v); */
int f(struct r *v) { v->id = 1; name(v)[4] = 0; return 10 / v->id; }
