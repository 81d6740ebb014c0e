// expect: proved
/** @brief Requires nothing; ensures little.
 *  @param x any number; see ask@example.org */
/*@ assigns \nothing; ensures \result == x; */
int f(int x) { return x; }
