// expect: LOGIC_NOT_WELL_FOUNDED
// says: swaps
// says: stays
// says: sinks
// Wrong: no definition here has a meaning.

/*@ logic integer swaps(integer m, integer n) =
      m <= 0 || n <= 0 ? 0 : 1 + swaps(m - 1, n + 1) + swaps(m + 1, n - 1); */

/*@ logic integer stays(integer m, integer n) = m <= 0 ? 0 : 1 + stays(m - 1, stays(m, n)); */

/*@ logic integer sinks(integer m, integer n) = m <= 0 ? 0 : 1 + sinks(m - 1, 1) + sinks(m, n - 1); */


/*@ assigns \nothing; */
void f(void) {}
