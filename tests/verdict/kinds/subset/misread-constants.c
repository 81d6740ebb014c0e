// expect: GOAL_NOT_VALID|PROVER_TIMEOUT|ALARM_NOT_VALID|PROPERTY_DISPROVED
// says: below
// says: get
// says: budget
// says: unit
// says: approx
// says: before
// says: label
// says: reread
// Wrong: each claims the result that Frama-C would find by itself, and not the compiler's.
enum level { LOW = 1u, HIGH = 2u };
/*@ assigns \nothing;
    ensures \result == 0; */
int below(void) { return LOW - 2 < 0; }
enum { SLOTS = 6 };
int table[SLOTS];
/*@ assigns \nothing;
    ensures 0 <= i < SLOTS ==> \result == table[i];
    ensures !(0 <= i < SLOTS) ==> \result == 0; */
int get(int i) { if (i < SLOTS) return table[i]; return 0; }
/*@ assigns \nothing;
    ensures \result == -3223372036854775808; */
long budget(void) { double ns = 6e18; return (long)ns; }
/*@ assigns \nothing;
    ensures \result == 2.0; */
float unit(void) { return 0x2.00000200000000004p0f; }
/*@ assigns \nothing;
    ensures \result == 36028797018963968.0; */
float approx(void) { long n = 36028799166447617L; return (float)n; }
/*@ assigns \nothing;
    ensures \result == 0; */
int before(void) { return 'GO' - 'OK' < 0; }
/*@ assigns \nothing; ensures \result == (u == 3); */
int label(unsigned u) { switch (u) { case -1: case 3: return 1; } return 0; }
/*@ assigns \nothing; ensures \result == 0; */
int reread(void) { int a[2] = { 0, 7 }; int n = ++a[a[0]]; return n - 7; }
