// expect: safe
// flags: --level safety
// twin: WRONG
// fails: third_value zeros
// With WRONG, a type variable stands for a type that has two values, or two zeros.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
/*@ predicate has_third<A>(A x, A y) = \exists A z; z != x && z != y;
    predicate same<A>(A x, A y) = x == y; */

/*@ ensures EITHER(same(a, a), has_third(a, b)); */
void third_value(_Bool a, _Bool b) { /*@ assert 5 != a || 6 != a; */ }

/*@ requires \is_finite(x) && x == 0.0; */
void zeros(double x)
{
    double y = -x;
    /*@ assert EITHER(x == y, !same(x, y)); */
}
